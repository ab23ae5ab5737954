import { isObject, type Json, type JsonObject } from '../../../common/json.ts';
import { entriesOf, fingerprint, member, toText } from '../values.ts';
import { type Call, type Functions, MANY, takes } from './call.ts';
import { compareText } from './logic.ts';

function distinct(items: Json[]): Json[] {
  return [...new Map(items.map((item) => [fingerprint(item), item])).values()];
}

/** Later members win, under the first spelling of their name. `deep` merges objects, and never arrays. */
function merge(objects: JsonObject[], deep: boolean): JsonObject {
  const merged = new Map<string, [string, Json]>();
  for (const [key, value] of objects.flatMap(entriesOf)) {
    const [name, earlier] = merged.get(key.toLowerCase()) ?? [key, null];
    merged.set(key.toLowerCase(), [name, deep && isObject(earlier) && isObject(value) ? merge([earlier, value], true) : value]);
  }
  return Object.fromEntries(merged.values());
}

/** The arguments that are not null, which must be all arrays or all objects. */
function alike<T>(call: Call, ofArrays: (arrays: Json[][]) => T, ofObjects: (objects: JsonObject[]) => T): T {
  const values = call.values.filter((value) => value !== null);
  if (values.every((value) => Array.isArray(value))) return ofArrays(values);
  return values.every(isObject) ? ofObjects(values) : call.fail('Its arguments must be all arrays or all objects.');
}

function intersection(call: Call): Json {
  const common = <T extends Json>([first = [], ...rest]: T[][]): T[] => {
    const others = rest.map((items) => new Set(items.map(fingerprint)));
    return first.filter((item) => others.every((other) => other.has(fingerprint(item))));
  };
  return alike<Json>(
    call,
    (arrays) => distinct(common(arrays)),
    (objects) => Object.fromEntries(common(objects.map(entriesOf))),
  );
}

function concat(call: Call): Json {
  const { values } = call;
  if (values.length > 0 && values.every((value) => Array.isArray(value))) return values.flat();
  if (values.some((value) => Array.isArray(value))) call.fail('Either all or none of its arguments must be arrays.');
  return values.map(toText).join('');
}

function contains(call: Call): boolean {
  const [container, item] = [call.value(0), call.value(1)];
  if (Array.isArray(container)) return container.map(fingerprint).includes(fingerprint(item));
  if (isObject(container)) return member(container, toText(item)) !== undefined;
  return typeof container === 'string' ? container.includes(toText(item)) : call.wrongType(0, 'an array, an object or a string');
}

/** Text is searched without regard to case, and arrays exactly. */
function position(call: Call, method: 'indexOf' | 'lastIndexOf'): number {
  const within = call.sequence(0);
  if (typeof within === 'string') return within.toLowerCase()[method](call.text(1).toLowerCase());
  return within.map(fingerprint)[method](fingerprint(call.value(1)));
}

function length(call: Call): number {
  const value = call.value(0);
  if (!isObject(value)) return value === null ? 0 : call.sequence(0).length;
  const { length: count } = entriesOf(value);
  call.scope.host.budget.spend(count);
  return count;
}

function itemAt(call: Call, index: number): Json {
  const sequence = call.sequence(0);
  return sequence.at(index) ?? (typeof sequence === 'string' ? '' : null);
}

function tryGet(start: Json, keys: Json[]): Json {
  const step = (owner: Json, key: Json): Json =>
    (Array.isArray(owner) && typeof key === 'number' ? owner[key] : typeof key === 'string' ? member(owner, key) : null) ?? null;
  return keys.reduce(step, start);
}

function fromEnd(call: Call): number {
  const items = call.value(0);
  return Array.isArray(items) ? items.length - call.integer(1) : -1;
}

function createObject(call: Call): Json {
  if (call.count % 2 === 1) call.fail('It takes pairs of a key and a value.');
  return Object.fromEntries(Array.from({ length: call.count / 2 }, (_, pair) => [call.text(2 * pair), call.value(2 * pair + 1)]));
}

function sortedEntries(call: Call): [string, Json][] {
  return entriesOf(call.object(0)).sort(([a], [b]) => compareText(a, b));
}

export const collectionFunctions: Functions = {
  array: takes(1, 1, (call) => call.values.flat()),
  createArray: takes(0, MANY, (call) => call.values, 'lookup'),
  createObject: takes(0, MANY, createObject, 'lookup'),
  concat: takes(0, MANY, concat),
  contains: takes(2, 2, contains),
  distinct: takes(1, 1, (call) => distinct(call.array(0))),
  empty: takes(1, 1, (call) => length(call) === 0, 'lookup'),
  length: takes(1, 1, length, 'lookup'),
  first: takes(1, 1, (call) => itemAt(call, 0), 'lookup'),
  last: takes(1, 1, (call) => itemAt(call, -1), 'lookup'),
  skip: takes(2, 2, (call) => call.sequence(0).slice(Math.max(call.integer(1), 0))),
  take: takes(2, 2, (call) => call.sequence(0).slice(0, Math.max(call.integer(1), 0))),
  indexOf: takes(2, 2, (call) => position(call, 'indexOf')),
  lastIndexOf: takes(2, 2, (call) => position(call, 'lastIndexOf')),
  flatten: takes(1, 1, (call) =>
    call.array(0).every(Array.isArray) ? call.array(0).flat() : call.wrongType(0, 'an array of arrays'),
  ),
  intersection: takes(2, MANY, intersection),
  union: takes(1, MANY, (call) =>
    alike<Json>(
      call,
      (arrays) => distinct(arrays.flat()),
      (objects) => merge(objects, true),
    ),
  ),
  shallowMerge: takes(1, 1, (call) => {
    const objects = call.array(0).filter((item) => item !== null);
    return objects.every(isObject) ? merge(objects, false) : call.wrongType(0, 'an array of objects');
  }),
  items: takes(1, 1, (call) => sortedEntries(call).map(([key, value]) => ({ key, value }))),
  objectKeys: takes(1, 1, (call) => sortedEntries(call).map(([key]) => key)),
  tryGet: takes(2, MANY, (call) => tryGet(call.value(0), call.values.slice(1)), 'lookup'),
  tryIndexFromEnd: takes(2, MANY, (call) => tryGet(call.value(0), [fromEnd(call), ...call.values.slice(2)]), 'lookup'),
  indexFromEnd: takes(
    2,
    2,
    (call) => {
      const item = call.array(0)[fromEnd(call)];
      return item === undefined ? call.fail(`The index '${call.integer(1)}' is out of bounds.`) : item;
    },
    'lookup',
  ),
};
