import { invalid } from './errors.ts';
import { checkLimit, LIMITS } from './limits.ts';

export interface CallNode {
  kind: 'call';
  /** As written. A user's function has its namespace and a dot in front. */
  name: string;
  args: Expression[];
}

export type Expression =
  { kind: 'literal'; value: string | number } | CallNode | { kind: 'access'; target: Expression; key: Expression };

const SPACE = /\s*/y;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/uy;
const PROPERTY = /[\p{L}\p{N}_$#-]+/uy;
const INTEGER = /-?\d+/y;
const STRING = /'[^']*(?:''[^']*)*'/y;

export function isExpression(text: string): boolean {
  return text.startsWith('[') && text.endsWith(']') && !text.startsWith('[[');
}

/** The value of a string that is no expression. A doubled bracket escapes one that would be. */
export function literalText(text: string): string {
  return text.startsWith('[[') && text.endsWith(']') ? text.slice(1) : text;
}

/** Parses an expression, given with its brackets. */
export function parseExpression(text: string): Expression {
  checkLimit('The length of a language expression', text.length, LIMITS.expressionLength);
  const source = text.slice(1, -1);
  let at = 0;

  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(source)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const token = (pattern: RegExp): string | undefined => {
    take(SPACE);
    return take(pattern);
  };
  const accept = (mark: string): boolean => {
    take(SPACE);
    if (source[at] !== mark) return false;
    at++;
    return true;
  };
  const expected = (what: string): never =>
    invalid(`Unable to parse language expression '${source.slice(0, 200)}': expected ${what} at position ${at + 1}.`);

  const call = (depth: number): CallNode => {
    let name = token(NAME) ?? expected('a function, a string or an integer');
    if (accept('.')) name += `.${token(NAME) ?? expected('a function name')}`;
    if (!accept('(')) expected("'('");
    const args: Expression[] = [];
    if (accept(')')) return { kind: 'call', name, args };
    do args.push(expression(depth + 1));
    while (accept(','));
    return accept(')') ? { kind: 'call', name, args } : expected("',' or ')'");
  };

  const expression = (depth: number): Expression => {
    checkLimit('The nesting of a language expression', depth, LIMITS.expressionDepth);
    const quoted = token(STRING);
    if (quoted) return { kind: 'literal', value: quoted.slice(1, -1).replaceAll("''", "'") };
    const digits = token(INTEGER);
    if (digits) return { kind: 'literal', value: Number.isSafeInteger(+digits) ? +digits || 0 : expected('a smaller integer') };
    let target: Expression = call(depth);
    for (;;) {
      if (accept('.')) {
        target = { kind: 'access', target, key: { kind: 'literal', value: token(PROPERTY) ?? expected('a property name') } };
      } else if (accept('[')) {
        target = { kind: 'access', target, key: expression(depth + 1) };
        if (!accept(']')) expected("']'");
      } else return target;
    }
  };

  const whole = expression(1);
  take(SPACE);
  return at === source.length ? whole : expected('the end of the expression');
}
