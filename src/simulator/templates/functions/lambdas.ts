import type { Json } from '../../../common/json.ts';
import { invalid } from '../errors.ts';
import { entriesOf } from '../values.ts';
import { type Call, type Functions, MANY, type TemplateFunction, takes } from './call.ts';

function higherOrder(least: number, most: number, run: (call: Call) => Json): TemplateFunction {
  return takes(least, most, run, 'lazy');
}

function predicate(call: Call, most: number): (...args: Json[]) => boolean {
  const lambda = call.lambda(1, most);
  return (...args) => {
    const result = lambda(...args);
    return typeof result === 'boolean' ? result : call.fail('Its lambda must return a boolean.');
  };
}

/** Each item with the key that the lambda gives it. */
function keyed(call: Call): [string, Json][] {
  const keyOf = call.lambda(1, 1);
  return call.array(0).map((item) => {
    const key = keyOf(item);
    return [typeof key === 'string' ? key : call.fail('Its lambda must return a string.'), item];
  });
}

export const lambdaFunctions: Functions = {
  lambda: higherOrder(0, MANY, (call) => call.fail('A lambda can only be the argument of a function that takes one.')),
  lambdaVariables: takes(
    1,
    1,
    (call) => {
      const value = call.scope.lambdaVariables.get(call.text(0).toLowerCase());
      return value === undefined ? invalid(`The lambda variable '${call.text(0)}' is not found.`) : value;
    },
    'lookup',
  ),
  filter: higherOrder(2, 2, (call) => call.array(0).filter(predicate(call, 2))),
  map: higherOrder(2, 2, (call) => call.array(0).map(call.lambda(1, 2))),
  reduce: higherOrder(3, 3, (call) => call.array(0).reduce(call.lambda(2, 3), call.value(1))),
  sort: higherOrder(2, 2, (call) => {
    const precedes = predicate(call, 2);
    return call.array(0).toSorted((a, b) => Number(precedes(b, a)) - Number(precedes(a, b)));
  }),
  mapValues: higherOrder(2, 2, (call) => {
    const change = call.lambda(1, 1);
    return Object.fromEntries(entriesOf(call.object(0)).map(([key, value]) => [key, change(value)]));
  }),
  toObject: higherOrder(2, 3, (call) => {
    const change = call.count > 2 ? call.lambda(2, 1) : (item: Json): Json => item;
    const entries = keyed(call);
    if (new Set(entries.map(([key]) => key.toLowerCase())).size < entries.length) call.fail('Two items have the same key.');
    return Object.fromEntries(entries.map(([key, item]) => [key, change(item)]));
  }),
  groupBy: higherOrder(2, 2, (call) => {
    const groups = new Map<string, Json[]>();
    for (const [key, item] of keyed(call)) {
      const group = groups.get(key) ?? [];
      group.push(item);
      groups.set(key, group);
    }
    return Object.fromEntries(groups);
  }),
};
