import { asArray, asObject, getAt, isObject, type JsonObject } from '../../common/json.ts';
import { sameText } from '../../common/text.ts';
import type { Embedding } from './rules.ts';

/** A parent's embedded children, each in the shape of a resource. */
export function childrenIn(parent: JsonObject, { collection, property = collection, flat }: Embedding): JsonObject[] {
  const entries = asArray(getAt(parent, ['properties', property])).filter(isObject);
  if (!flat) return entries;
  return entries.map(({ name, ...properties }) => ({
    id: `${parent.id}/${collection}/${name}`,
    name,
    type: `${parent.type}/${collection}`,
    properties,
  }));
}

export function childIn(parent: JsonObject, embedding: Embedding, name: string): JsonObject | undefined {
  return childrenIn(parent, embedding).find((child) => sameText(child.name, name));
}

/** A copy of the parent with one child replaced, added or, when `child` is undefined, removed. */
export function withChild(parent: JsonObject, embedding: Embedding, name: string, child: JsonObject | undefined): JsonObject {
  const { collection, property = collection, flat } = embedding;
  const entries = [...asArray(getAt(parent, ['properties', property]))];
  const at = entries.findIndex((entry) => sameText(getAt(entry, 'name'), name));
  const replacement = child ? [{ ...(flat ? asObject(child.properties) : child), name: getAt(entries[at], 'name') ?? name }] : [];
  entries.splice(at < 0 ? entries.length : at, 1, ...replacement);
  return { ...parent, properties: { ...asObject(parent.properties), [property]: entries } };
}
