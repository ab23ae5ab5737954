import type { Json } from '../../common/json.ts';
import { nestsTooDeep } from '../../common/limits.ts';
import { invalid } from './errors.ts';

/** Closing marks are optional so that unfinished input is scanned once. `JSON.parse` then refuses it. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|\/\/[^\n]*|\/\*.*?(?:\*\/|$)|[\w$.+-]+|\S/gs;

/**
 * Reads JSON as Resource Manager does: with comments, single quotes, bare keys, trailing commas and line breaks in strings.
 * Templates rely on all of these, and JSONC and JSON5 each refuse some.
 */
export function parseLooseJson(text: string): Json {
  const tokens = (text.trim().match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  let value: Json;
  try {
    value = JSON.parse(tokens.map((token, index) => strict(token, tokens[index + 1])).join(' ')) as Json;
  } catch {
    return invalid('The text is not valid JSON.');
  }
  return nestsTooDeep(value) ? invalid('The JSON is nested too deeply.') : value;
}

function strict(token: string, next: string | undefined): string {
  if (token === ',') return next === '}' || next === ']' ? '' : token;
  const quote = token[0];
  if (quote !== '"' && quote !== "'") return next === ':' ? `"${token}"` : token;
  if (token.length < 2 || !token.endsWith(quote)) return '"';
  const escaped = token.slice(1, -1).replace(/\\.|["\p{Cc}]/gsu, (found) => {
    if (found === "\\'") return "'";
    return found.startsWith('\\') ? found : JSON.stringify(found).slice(1, -1);
  });
  return `"${escaped}"`;
}
