import { unescape as percentDecode } from 'node:querystring';
import type { Json } from '../../../common/json.ts';
import { ifSound } from '../errors.ts';
import { checkSize } from '../limits.ts';
import { parseLooseJson } from '../loose-json.ts';
import { toText } from '../values.ts';
import { type Call, type Functions, type TemplateFunction, takes } from './call.ts';

function ofText(change: (text: string, call: Call) => Json): TemplateFunction {
  return takes(1, 1, (call) => change(call.text(0), call));
}

function toBase64(text: string): string {
  return Buffer.from(text).toString('base64');
}

function fromBase64(text: string, call: Call): string {
  const packed = text.replace(/\s/g, '');
  if (packed.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(packed)) call.fail('The value is not valid base64.');
  return Buffer.from(packed, 'base64').toString();
}

function fromJson(text: string, call: Call): Json {
  const value = ifSound(() => parseLooseJson(text));
  return value === undefined ? call.fail('The value is not valid JSON.') : value;
}

function joined(parts: string[], separator: string): string {
  checkSize(parts.length * separator.length);
  return parts.join(separator);
}

function split(call: Call): string[] {
  const text = call.text(0);
  const given = [call.sequence(1)].flat();
  if (!given.every((each) => typeof each === 'string')) call.wrongType(1, 'a string or an array of strings');
  const delimiters = given.filter(Boolean);
  if (delimiters.length > 1) call.scope.host.budget.spend(Math.floor((text.length * delimiters.length) / 16));
  const parts: string[] = [];
  let start = 0;
  for (let at = 0; at < text.length; ) {
    const found = delimiters.find((delimiter) => text.startsWith(delimiter, at));
    if (found) parts.push(text.slice(start, at));
    at += found?.length ?? 1;
    if (found) start = at;
  }
  return [...parts, text.slice(start)];
}

function substring(call: Call): string {
  const [text, start] = [call.text(0), call.integer(1, 0)];
  const length = call.integer(2, text.length - start);
  if (start < 0 || length < 0 || start + length > text.length) {
    call.fail(
      `The index and length parameters must refer to a location within the string. The index parameter: '${start}', ` +
        `the length parameter: '${length}', the length of the string parameter: '${text.length}'.`,
    );
  }
  return text.slice(start, start + length);
}

function padLeft(call: Call): string {
  const [width, padding] = [call.integer(1), call.optionalText(2) ?? ' '];
  if (padding.length !== 1 || width < 0) call.fail('It pads with one character, to a length that is not negative.');
  checkSize(width);
  return (typeof call.value(0) === 'number' ? String(call.integer(0)) : call.text(0)).padStart(width, padding);
}

function fromDataUri(text: string, call: Call): string {
  const [, header, content = ''] = /^data:([^,]*),(.*)$/is.exec(text) ?? call.fail('The value is not a data URI.');
  return /;base64$/i.test(header ?? '') ? fromBase64(content, call) : percentDecode(content);
}

/** Azure also escapes the marks that `encodeURIComponent` leaves. */
function uriComponent(text: string): string {
  const wellFormed = Buffer.from(text).toString();
  return encodeURIComponent(wellFormed).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

export const stringFunctions: Functions = {
  string: takes(1, 1, (call) => toText(call.value(0))),
  json: ofText(fromJson),
  base64: ofText(toBase64),
  base64ToString: ofText(fromBase64),
  base64ToJson: ofText((text, call) => fromJson(fromBase64(text, call), call)),
  dataUri: takes(1, 1, (call) => `data:text/plain;charset=utf8;base64,${toBase64(toText(call.value(0)))}`),
  dataUriToString: ofText(fromDataUri),
  toLower: ofText((text) => text.toLowerCase()),
  toUpper: ofText((text) => text.toUpperCase()),
  trim: ofText((text) => text.trim()),
  startsWith: takes(2, 2, (call) => call.text(0).toLowerCase().startsWith(call.text(1).toLowerCase())),
  endsWith: takes(2, 2, (call) => call.text(0).toLowerCase().endsWith(call.text(1).toLowerCase())),
  join: takes(2, 2, (call) => joined(call.array(0).map(toText), call.text(1))),
  replace: takes(3, 3, (call) =>
    joined(call.text(0).split(call.text(1) || call.fail('The text to replace is empty.')), call.text(2)),
  ),
  split: takes(2, 2, split),
  substring: takes(1, 3, substring),
  padLeft: takes(2, 3, padLeft),
  uri: takes(2, 2, (call) => {
    const [base, relative] = [call.text(0), call.text(1)];
    return URL.canParse(relative, base) ? new URL(relative, base).href : call.fail('Its first argument must be an absolute URI.');
  }),
  uriComponent: ofText(uriComponent),
  uriComponentToString: ofText((text) => percentDecode(text)),
};
