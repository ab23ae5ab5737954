import { type JsonObject, snakeCased } from '../../kit/index.ts';

/** The settings of an extension are the user's own keys. */
const SHAPE = { opaque: ['settings'] };

export function snakeFacts(body: JsonObject): JsonObject {
  return snakeCased(body, SHAPE);
}

/** Playbooks read both the snake_case keys of today's incumbent and the `properties` tree of its older releases. */
export function bothShapes(body: JsonObject): JsonObject {
  return { ...snakeFacts(body), tags: body.tags, properties: body.properties };
}
