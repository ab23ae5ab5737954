import { checkSize } from '../limits.ts';
import { toText } from '../values.ts';
import { type Call, type Functions, MANY, takes } from './call.ts';

/** An item of a .NET composite format, `{index,width:format}`, or a brace. */
const ITEM = /\{\{|\}\}|\{(\d+) *(?:, *(-?\d+) *)?(?::([^{}]*))?\}|[{}]/g;
const MOST_DIGITS = 20;

function decimal(value: number, digits: { whole?: number; least: number; most?: number }, useGrouping: boolean): string {
  return value.toLocaleString('en-US', {
    useGrouping,
    minimumIntegerDigits: Math.min(digits.whole || 1, MOST_DIGITS),
    minimumFractionDigits: Math.min(digits.least, MOST_DIGITS),
    maximumFractionDigits: Math.min(digits.most ?? digits.least, MOST_DIGITS),
  });
}

function formatNumber(value: number, format: string, call: Call): string {
  const [, letter = '', precision] = /^([a-z])(\d{1,2})?$/i.exec(format) ?? [];
  const least = Number(precision ?? 2);
  switch (letter.toUpperCase()) {
    case 'D':
      return `${value < 0 ? '-' : ''}${String(Math.abs(value)).padStart(Number(precision ?? 0), '0')}`;
    case 'X': {
      const hex = BigInt.asUintN(64, BigInt(Math.trunc(value))).toString(16);
      return (letter === 'X' ? hex.toUpperCase() : hex).padStart(Number(precision ?? 0), '0');
    }
    case 'N':
      return decimal(value, { least }, true);
    case 'F':
      return decimal(value, { least }, false);
    case 'P':
      return `${decimal(value * 100, { least }, true)} %`;
    case 'G':
      return String(value);
  }
  const [, whole = '', fraction = ''] =
    /^([#0,]+)(?:\.([#0]+))?$/.exec(format) ?? call.fail(`The number format '${format}' is not supported.`);
  const zeros = (part: string): number => part.replace(/[^0]/g, '').length;
  return decimal(value, { whole: zeros(whole), least: zeros(fraction), most: fraction.length }, whole.includes(','));
}

function format(call: Call): string {
  let size = 0;
  return call.text(0).replace(ITEM, (item, index?: string, width = '0', numberFormat?: string) => {
    if (item === '{{' || item === '}}') return item.slice(1);
    if (index === undefined) call.fail('The format string has a brace that is not doubled and starts no item.');
    if (Number(index) + 1 >= call.count) call.fail(`The format string uses {${index}}, and there is no such argument.`);
    const value = call.value(Number(index) + 1);
    const text = typeof value === 'number' && numberFormat ? formatNumber(value, numberFormat, call) : toText(value);
    size += Math.max(text.length, Math.abs(width));
    checkSize(size);
    return width < 0 ? text.padEnd(-width) : text.padStart(Number(width));
  });
}

export const formatFunctions: Functions = { format: takes(1, MANY, format) };
