import type { JsonObject } from './json.ts';

/** A fault that the user can act on. Its message is shown as it is, with `details` as extra result keys. */
export class Failure extends Error {
  readonly details: JsonObject;

  constructor(message: string, details: JsonObject = {}) {
    super(message);
    this.details = details;
  }
}

export function fail(message: string): never {
  throw new Failure(message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
