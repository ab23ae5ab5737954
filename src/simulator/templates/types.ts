import { asArray, isObject, type Json } from '../../common/json.ts';
import { sameText } from '../../common/text.ts';
import { invalid } from './errors.ts';
import type { Budget } from './limits.ts';
import { entriesOf, fingerprint, member, textMember, toText, typeOf } from './values.ts';

/** Each declared type, as replies spell it and as values have it. */
const TYPES = new Map<string, { name: string; holds: string }>([
  ['string', { name: 'String', holds: 'String' }],
  ['securestring', { name: 'SecureString', holds: 'String' }],
  ['int', { name: 'Int', holds: 'Integer' }],
  ['bool', { name: 'Bool', holds: 'Boolean' }],
  ['object', { name: 'Object', holds: 'Object' }],
  ['secureobject', { name: 'SecureObject', holds: 'Object' }],
  ['array', { name: 'Array', holds: 'Array' }],
]);

/** The rule that a value breaks. Its words never quote a secure value. */
export interface Violation {
  rule: string;
  message: string;
}

/** The types of a template's parameters, outputs and `definitions`. */
export class Types {
  readonly #template: Json;
  readonly #budget: Budget;

  constructor(template: Json, budget: Budget) {
    this.#template = template;
    this.#budget = budget;
  }

  nameOf(schema: Json): string {
    const type = this.#setting(schema, 'type');
    return TYPES.get(String(type).toLowerCase())?.name ?? invalid(`The type '${type ?? ''}' is not a template type.`);
  }

  isNullable(schema: Json): boolean {
    return this.#setting(schema, 'nullable') === true;
  }

  /** Whether a value of this type is secure or can have a secure part. */
  isSecure(schema: Json | undefined, seen = new Set<Json>()): boolean {
    if (!isObject(schema) || seen.has(schema)) return false;
    seen.add(schema);
    return this.#chain(schema).some((link) => {
      const named = [member(link, 'properties'), member(member(link, 'discriminator'), 'mapping')].flatMap(entriesOf);
      const others = [member(link, 'items'), member(link, 'additionalProperties'), ...asArray(member(link, 'prefixItems'))];
      const parts = [...named.map(([, part]) => part), ...others];
      return (
        /^secure/i.test(textMember(link, 'type') ?? '') ||
        parts.some((part) => this.#budget.descend(() => this.isSecure(part, seen)))
      );
    });
  }

  /** The first rule that the value breaks. `at` names the part of a larger value. */
  check(value: Json, schema: Json, secure: boolean, at = ''): Violation | undefined {
    if (value === null && this.isNullable(schema)) return undefined;
    return this.#budget.descend(() => {
      for (const link of this.#chain(schema)) {
        const own = checkType(value, link) ?? this.#checkAllowed(value, link, secure) ?? checkBounds(value, link);
        if (own) return at ? { ...own, message: `At '${at}': ${own.message}` } : own;
        const inner = Array.isArray(value)
          ? this.#checkItems(value, link, secure, at)
          : this.#checkMembers(value, link, secure, at);
        if (inner) return inner;
      }
      return undefined;
    });
  }

  #setting(schema: Json, name: string): Json | undefined {
    return this.#chain(schema)
      .map((link) => member(link, name))
      .find((value) => value !== undefined);
  }

  /** A schema and those that its `$ref` leads to. */
  #chain(schema: Json): Json[] {
    const chain = new Set([schema]);
    for (const link of chain) {
      const reference = textMember(link, '$ref');
      if (reference === undefined) break;
      this.#budget.spend(1);
      const steps = reference.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
      const step = (owner: Json | undefined, key: string): Json | undefined =>
        Array.isArray(owner) ? owner[+key] : member(owner, key);
      const next = steps.shift() === '#' ? steps.reduce(step, this.#template) : undefined;
      if (!isObject(next)) invalid(`The type '${reference}' is not defined.`);
      if (chain.has(next)) invalid(`The type '${reference}' is defined as itself.`);
      chain.add(next);
    }
    return [...chain];
  }

  #checkAllowed(value: Json, schema: Json, secure: boolean): Violation | undefined {
    const allowed = member(schema, 'allowedValues');
    if (!Array.isArray(allowed)) return undefined;
    this.#budget.spendOn([allowed, value]);
    const fold = (each: Json): string => fingerprint(each).toLowerCase();
    const choices = new Set(allowed.map(fold));
    const isAllowed = (each: Json): boolean => choices.has(fold(each));
    if (isAllowed(value) || (Array.isArray(value) && value.every(isAllowed))) return undefined;
    const message = secure
      ? 'The value is not part of the allowed value(s).'
      : `The value '${toText(value)}' is not part of the allowed value(s): '${allowed.map(toText)}'.`;
    return { rule: 'allowedValues', message };
  }

  #checkItems(items: Json[], schema: Json, secure: boolean, at: string): Violation | undefined {
    const prefix = asArray(member(schema, 'prefixItems'));
    const rest = member(schema, 'items');
    if (items.length < prefix.length || (rest === false && items.length > prefix.length)) {
      return {
        rule: 'prefixItems',
        message: `The array${at && ` '${at}'`} has ${items.length} item(s), and its type has ${prefix.length}.`,
      };
    }
    for (const [index, item] of items.entries()) {
      const type = prefix[index] ?? rest;
      const violation = isObject(type) && this.check(item, type, secure, `${at}[${index}]`);
      if (violation) return violation;
    }
    return undefined;
  }

  #checkMembers(value: Json, schema: Json, secure: boolean, at: string): Violation | undefined {
    if (!isObject(value)) return undefined;
    const pathTo = (name: string): string => (at ? `${at}.${name}` : name);
    const declared = member(schema, 'properties');
    for (const [name, type] of entriesOf(declared)) {
      const given = member(value, name);
      if (given === undefined && !this.isNullable(type)) {
        return { rule: 'properties', message: `The required property '${pathTo(name)}' is missing.` };
      }
      const violation = this.check(given ?? null, type, secure, pathTo(name));
      if (violation) return violation;
    }
    const discriminator = member(schema, 'discriminator');
    const tag = textMember(discriminator, 'propertyName');
    const others = member(schema, 'additionalProperties');
    for (const [name, given] of entriesOf(value)) {
      if (member(declared, name) !== undefined || sameText(name, tag)) continue;
      if (others === false) return { rule: 'additionalProperties', message: `The property '${pathTo(name)}' is not allowed.` };
      const violation = isObject(others) && this.check(given, others, secure, pathTo(name));
      if (violation) return violation;
    }
    if (tag === undefined) return undefined;
    const mapping = member(discriminator, 'mapping');
    const variant = member(mapping, textMember(value, tag) ?? '');
    if (variant === undefined) {
      const choices = entriesOf(mapping).map(([name]) => name);
      return { rule: 'discriminator', message: `The property '${pathTo(tag)}' must be one of '${choices}'.` };
    }
    const declaresTag = member(this.#setting(variant, 'properties'), tag) !== undefined;
    const rest = entriesOf(value).filter(([name]) => declaresTag || !sameText(name, tag));
    return this.check(Object.fromEntries(rest), variant, secure, at);
  }
}

function checkType(value: Json, schema: Json): Violation | undefined {
  const wanted = TYPES.get(textMember(schema, 'type')?.toLowerCase() ?? '')?.holds;
  if (wanted === undefined || wanted === typeOf(value)) return undefined;
  return { rule: 'type', message: `Expected a value of type '${wanted}', but received a value of type '${typeOf(value)}'.` };
}

function checkBounds(value: Json, schema: Json): Violation | undefined {
  const hasLength = typeof value === 'string' || Array.isArray(value);
  if (!hasLength && typeof value !== 'number') return undefined;
  const [amount, kind, subject] = hasLength ? [value.length, 'Length', 'Length of the value'] : [value, 'Value', 'Value'];
  const [least, most] = [member(schema, `min${kind}`), member(schema, `max${kind}`)];
  if (typeof least === 'number' && amount < least) {
    return { rule: `min${kind}`, message: `${subject} should be greater than or equal to '${least}'.` };
  }
  if (typeof most === 'number' && amount > most) {
    return { rule: `max${kind}`, message: `${subject} should be less than or equal to '${most}'.` };
  }
  return undefined;
}
