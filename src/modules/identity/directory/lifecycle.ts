import { type JsonObject, textAt } from '../../../common/json.ts';
import { fail, type Options, type Plan, type Reader, type ResourceArgs } from '../../../kit/index.ts';
import { type DirectoryResource, fetchObject, keyOf } from './collection.ts';
import { unassigned } from './graph.ts';
import type { DirectoryObject } from './types.ts';

export interface PlannedObject<T> {
  key: string;
  changed: boolean;
  /** Its id once the steps before have run: for a new object, the one that Graph answered with. */
  id(): string;
  /** The object for the result. Undefined when the task wants it absent. */
  read(azure: Reader): Promise<T | undefined>;
}

/** Plans an object's create, update or delete. `live` is what the module found, and `name` stands in for a new object's id. */
export async function planObject<T extends DirectoryObject, S extends Options>(
  plan: Plan,
  model: DirectoryResource<T, S>,
  args: Partial<ResourceArgs<S>> & { state: 'present' | 'absent' },
  live: T | undefined,
  name: string,
): Promise<PlannedObject<T>> {
  const { collection } = model;
  const object_id = live?.id ?? unassigned(name);
  const options = { ...args, object_id } as JsonObject;
  const key = keyOf(collection, object_id);
  plan.subject = key;
  // The search has returned the object already, so the plan need not read it again.
  await plan.azure.recall(key, async () => live);
  if (args.state === 'absent') {
    const changed = live !== undefined && (await plan.remove(model, options)).changed;
    return { key, changed, id: () => object_id, read: async () => undefined };
  }
  const { changed, after } = await plan.ensure(model, options);
  const creation = live ? undefined : plan.steps.at(-1);
  const id = (): string => textAt(creation?.outcome?.last.body, 'id') ?? object_id;
  return {
    key,
    changed,
    id,
    async read(azure) {
      if (plan.dryRun || !changed) return after;
      // Under the key that it was created with, the read waits for Entra ID to replicate a new object.
      const written = await azure.recall(key, () => fetchObject(azure, collection, id()));
      return written ?? fail(`The ${collection.noun} ${id()} was written, but is not there now.`);
    },
  };
}
