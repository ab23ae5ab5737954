import { checkLimit, LIMITS } from '../limits.ts';
import { type Call, type Functions, MANY, type TemplateFunction, takes } from './call.ts';

const LARGEST_IN_RANGE = 2 ** 31 - 1;

/** Azure's integers have 64 bits. Past 53 the simulator refuses, where it could only be wrong. */
function exact(call: Call, value: number): number {
  return Number.isSafeInteger(value) ? value || 0 : call.fail('The result is too large an integer.');
}

function arithmetic(operate: (a: number, b: number) => number, divides = false): TemplateFunction {
  return takes(2, 2, (call) => {
    if (divides && call.integer(1) === 0) call.fail('It cannot divide by zero.');
    return exact(call, operate(call.integer(0), call.integer(1)));
  });
}

function toNumber(call: Call, pattern: RegExp): number {
  const value = call.value(0);
  const converts = typeof value === 'number' || (typeof value === 'string' && pattern.test(value.trim()));
  return converts && Number.isFinite(Number(value))
    ? Number(value)
    : call.fail('The value cannot be converted to the target type.');
}

function extreme(pick: (a: number, b: number) => number): TemplateFunction {
  return takes(1, MANY, (call) => {
    const values = call.count === 1 ? call.values.flat() : call.values;
    const numbers = values.filter((value) => typeof value === 'number');
    if (numbers.length === 0 || numbers.length < values.length) call.fail('It takes integers, or one array of integers.');
    return numbers.reduce((a, b) => pick(a, b));
  });
}

export const numberFunctions: Functions = {
  add: arithmetic((a, b) => a + b),
  sub: arithmetic((a, b) => a - b),
  mul: arithmetic((a, b) => a * b),
  div: arithmetic((a, b) => Math.trunc(a / b), true),
  mod: arithmetic((a, b) => a % b, true),
  int: takes(1, 1, (call) => exact(call, Math.trunc(toNumber(call, /^[+-]?\d+$/)))),
  float: takes(1, 1, (call) => toNumber(call, /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i)),
  min: extreme(Math.min),
  max: extreme(Math.max),
  range: takes(2, 2, (call) => {
    const [start, length] = [call.integer(0), call.integer(1)];
    checkLimit('The length of a range', length, LIMITS.rangeLength);
    if (length < 0 || start + length > LARGEST_IN_RANGE)
      call.fail(`The count cannot be negative, nor the end past ${LARGEST_IN_RANGE}.`);
    return Array.from({ length }, (_, index) => start + index);
  }),
};
