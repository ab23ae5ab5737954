import { isObject, type Json } from '../../common/json.ts';
import { sameText } from '../../common/text.ts';
import { ifKnown, invalid, Unresolved } from './errors.ts';
import { Call } from './functions/call.ts';
import { findFunction } from './functions/index.ts';
import { LIMITS, measure } from './limits.ts';
import type { Scope } from './scope.ts';
import { type CallNode, type Expression, isExpression, literalText, parseExpression } from './syntax.ts';
import { entriesOf, member, textMember, typeOf } from './values.ts';

/** Evaluates any part of a template: its expressions, in values and in keys, and its `copy` lists. */
export function evaluate(value: Json | undefined, scope: Scope): Json {
  const { budget } = scope.host;
  const result = budget.descend((): Json => {
    if (Array.isArray(value)) return value.map((item) => evaluate(item, scope));
    if (isObject(value)) return Object.fromEntries(entriesOf(value).flatMap(([key, child]) => evaluateMember(key, child, scope)));
    if (typeof value !== 'string') return value ?? null;
    if (!isExpression(value)) return literalText(value);
    budget.spendOn(value);
    return tolerating(scope, value, () => evaluateNode(parseExpression(value), scope));
  });
  measure(result);
  return result;
}

/** Evaluates a setting that has to be a string, if it is there. */
export function evaluateText(owner: Json | undefined, name: string, scope: Scope): string | undefined {
  const value = evaluate(member(owner, name), scope) ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  return invalid(`Its '${name}' must be of type 'String', not '${typeOf(value)}'.`);
}

export function evaluateCondition(owner: Json, scope: Scope): boolean {
  const value = evaluate(member(owner, 'condition') ?? true, scope);
  if (typeof value === 'boolean') return value;
  if (sameText(value, 'true') || sameText(value, 'false')) return sameText(value, 'true');
  return invalid(`Its condition must be of type 'Boolean', not '${typeOf(value)}'.`);
}

/** One scope for each turn of a `copy` loop. */
export function loopScopes(copy: Json, scope: Scope, implied: boolean): Scope[] {
  const name = textMember(copy, 'name') ?? '';
  const given = evaluate(member(copy, 'count'), { ...scope, tolerate: undefined });
  const count = typeof given === 'string' && /^\d+$/.test(given) ? Number(given) : given;
  if (typeof count !== 'number' || !Number.isInteger(count) || count < 0 || count > LIMITS.copies) {
    invalid(`The copy count of '${name}' must be an integer from 0 to ${LIMITS.copies}.`);
  }
  return Array.from({ length: count }, (_, index) => ({ ...scope, loops: [{ name, index, implied }, ...scope.loops] }));
}

/** The list that a `copy` of a property, a variable or an output makes. */
export function evaluateLoop(copy: Json, scope: Scope, implied = false): Json[] {
  const input = member(copy, 'input');
  if (input === undefined) invalid("A copy loop needs an 'input'.");
  const items = loopScopes(copy, scope, implied).map((each) => evaluate(input, each));
  measure(items);
  return items;
}

export function isCopyList(key: string, value: Json): value is Json[] {
  return sameText(key, 'copy') && Array.isArray(value) && value.every((copy) => textMember(copy, 'name') !== undefined);
}

function tolerating(scope: Scope, standIn: Json, work: () => Json): Json {
  const value = scope.tolerate ? scope.tolerate(work) : work();
  return value === undefined ? standIn : value;
}

function evaluateMember(key: string, value: Json, scope: Scope): [string, Json][] {
  if (isCopyList(key, value)) {
    return value.map((copy) => [
      evaluateText(copy, 'name', scope) ?? '',
      tolerating(scope, copy, () => evaluateLoop(copy, scope)),
    ]);
  }
  const name = key.startsWith('[') ? evaluate(key, scope) : key;
  if (typeof name !== 'string') invalid(`The property name '${key}' must evaluate to a string.`);
  return [[name, evaluate(value, scope)]];
}

function evaluateNode(node: Expression, scope: Scope): Json {
  if (node.kind === 'literal') return node.value;
  return scope.host.budget.descend(() =>
    node.kind === 'call' ? evaluateCall(node, scope) : access(evaluateNode(node.target, scope), evaluateNode(node.key, scope)),
  );
}

function evaluateCall(node: CallNode, scope: Scope): Json {
  const { name, args } = node;
  if (name.includes('.')) return scope.names.callFunction(name, evaluateAll(args, scope));
  const { least, most, run, style } = findFunction(name) ?? invalid(`The template function '${name}' is not valid.`);
  if (args.length < least || args.length > most) {
    const wanted = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
    invalid(`The template function '${name}' expects ${wanted} argument(s), and was given ${args.length}.`);
  }
  const values = style === 'lazy' ? [] : evaluateAll(args, scope);
  if (!style) scope.host.budget.spendOn(values);
  const result = run(new Call(node, scope, values, evaluateNode));
  if (style) measure(result);
  else {
    scope.host.budget.spendOn(result);
    scope.host.secrets.follow(values, result);
  }
  return result;
}

/** Carries on past an unknown argument, so that every resource the others refer to is noticed. */
function evaluateAll(nodes: Expression[], scope: Scope): Json[] {
  const values = nodes.map((node) => ifKnown(() => evaluateNode(node, scope)));
  if (values.includes(undefined)) throw new Unresolved();
  return values as Json[];
}

function access(target: Json, key: Json): Json {
  if (Array.isArray(target) && typeof key === 'number') {
    const item = target[key];
    return item === undefined ? invalid(`The language expression property array index '${key}' is out of bounds.`) : item;
  }
  if (!isObject(target) || typeof key !== 'string') {
    invalid(`The language expression property '${key}' can't be evaluated on a value of type '${typeOf(target)}'.`);
  }
  const value = member(target, key);
  if (value !== undefined) return value;
  const available = entriesOf(target).map(([name]) => name);
  return invalid(`The language expression property '${key}' doesn't exist, available properties are '${available.join(', ')}'.`);
}
