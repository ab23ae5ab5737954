import type { ArmType } from '../azure/arm-type.ts';
import type { Query } from '../azure/http/call.ts';
import type { Json, JsonObject } from '../common/json.ts';
import type { Fields } from './mapping.ts';
import type { Reader } from './reader.ts';

/** Stands in a dry run's results for a value that only Azure can assign. */
export const KNOWN_AFTER_APPLY = '(known after apply)';

/** How an update keeps a secret value that the task does not give. `pattern` is as in `ArmType`. */
export type HiddenValue = { pattern: string } & (
  | { keep: 'survives omission' }
  /** GET returns it in full, so it is sent back. It is only masked in diffs. */
  | { keep: 'returned' }
  | { keep: 'fetch'; fetch: (azure: Reader, id: string) => Promise<Json | undefined> }
  | { keep: 'refuse'; option: string }
);

export interface HookContext<T, A> {
  id: string;
  args: Partial<A>;
  /** Undefined on create. */
  live: T | undefined;
  warn: (message: string) => void;
}

/** All that the engine knows of a kind of resource. Its two hooks are pure. */
export interface ResourceModel<T extends JsonObject = JsonObject, A = JsonObject> {
  type: ArmType<T>;
  fields: Fields;
  /** The resource's id. Without its own name, the path of the list that holds it. */
  idOf(address: Partial<A>, subscription: string): string;
  /** Sent with every read of one resource, such as `$expand`. */
  readQuery?: Query;
  /** PATCH sends only what changed, so it keeps every hidden value. */
  update?: 'PUT' | 'PATCH';
  hidden?: HiddenValue[];
  /** Completes or checks the body after the merge: constants on create, rules that span options. */
  finish?(body: T, context: HookContext<T, A>): void;
  /** Adds what Azure would, to the resource that later tasks of a dry run will see. */
  predict?(body: T, context: HookContext<T, A>): void;
}
