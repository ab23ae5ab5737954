import { sameText } from '../../../common/text.ts';
import { invalid } from '../errors.ts';
import { fingerprint } from '../values.ts';
import { type Call, type Functions, MANY, takes } from './call.ts';

const COLLATOR = new Intl.Collator('en');

/** Strings compare as words do, with a small letter just before its capital. */
export function compareText(a: string, b: string): number {
  return COLLATOR.compare(a, b);
}

function compare(call: Call): number {
  const [a, b] = call.values;
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  return typeof a === 'string' && typeof b === 'string'
    ? compareText(a, b)
    : call.fail('It compares two numbers or two strings.');
}

function toBoolean(call: Call): boolean {
  const value = call.value(0);
  if (typeof value === 'boolean' || typeof value === 'number') return Boolean(value);
  if (sameText(value, 'true') || sameText(value, 'false')) return sameText(value, 'true');
  return call.fail('The value cannot be converted to a boolean.');
}

export const logicFunctions: Functions = {
  true: takes(0, 0, () => true),
  false: takes(0, 0, () => false),
  null: takes(0, 0, () => null),
  bool: takes(1, 1, toBoolean),
  not: takes(1, 1, (call) => !call.boolean(0)),
  and: takes(2, MANY, (call) => call.each(Number).every((index) => call.boolean(index)), 'lazy'),
  or: takes(2, MANY, (call) => call.each(Number).some((index) => call.boolean(index)), 'lazy'),
  if: takes(3, 3, (call) => call.value(call.boolean(0) ? 1 : 2), 'lazy'),
  coalesce: takes(1, MANY, (call) => call.value(call.each(Number).find((index) => call.value(index) !== null) ?? 0), 'lazy'),
  equals: takes(2, 2, (call) => fingerprint(call.value(0)) === fingerprint(call.value(1))),
  less: takes(2, 2, (call) => compare(call) < 0),
  lessOrEquals: takes(2, 2, (call) => compare(call) <= 0),
  greater: takes(2, 2, (call) => compare(call) > 0),
  greaterOrEquals: takes(2, 2, (call) => compare(call) >= 0),
  fail: takes(1, 1, (call) => invalid(call.text(0))),
};
