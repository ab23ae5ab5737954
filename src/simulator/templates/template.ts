import { asArray, isObject, type Json, type JsonObject } from '../../common/json.ts';
import { sameText } from '../../common/text.ts';
import { ifKnown, invalid, Unresolved, within } from './errors.ts';
import { evaluate, evaluateCondition, evaluateLoop, isCopyList } from './evaluate.ts';
import { checkLimit, LIMITS } from './limits.ts';
import type { Host, Names, Scope } from './scope.ts';
import { Types } from './types.ts';
import { entriesOf, member, textMember } from './values.ts';

/** Values by parameter name. Undefined stands for one that is only known once the deployment is under way. */
export type GivenParameters = ReadonlyMap<string, Json | undefined>;

/** A parameter or an output, with its value. */
export interface Typed {
  name: string;
  type: string;
  secure: boolean;
  value: Json | undefined;
}

/** Named values that are worked out on first use, since they may refer to each other in any order. */
class Section {
  readonly #kind: string;
  readonly #makers = new Map<string, () => Json>();
  readonly #values = new Map<string, Json | undefined>();
  readonly #started = new Set<string>();

  constructor(kind: string) {
    this.#kind = kind;
  }

  define(name: string, make: () => Json): void {
    if (this.#makers.has(name.toLowerCase())) invalid(`The template ${this.#kind} '${name}' is defined more than once.`);
    this.#makers.set(name.toLowerCase(), () => within(`${this.#kind}s.${name}`, `${this.#kind} '${name}'`, make));
  }

  get names(): string[] {
    return [...this.#makers.keys()];
  }

  get(name: string): Json {
    const key = name.toLowerCase();
    if (!this.#values.has(key)) {
      const make = this.#makers.get(key) ?? invalid(`The template ${this.#kind} '${name}' is not found.`);
      if (this.#started.has(key)) invalid(`The template ${this.#kind} '${name}' has a circular reference to itself.`);
      this.#started.add(key);
      this.#values.set(key, ifKnown(make));
    }
    const value = this.#values.get(key);
    if (value === undefined) throw new Unresolved();
    return value;
  }
}

/** A template with its parameters given and checked, and its variables evaluated. */
export class Template implements Names {
  readonly source: JsonObject;
  readonly scope: Scope;
  readonly parameters: Typed[];
  readonly #types: Types;
  readonly #parameters = new Section('parameter');
  readonly #variables = new Section('variable');
  readonly #functions = new Map<string, Json>();

  constructor(source: JsonObject, given: GivenParameters, host: Host) {
    checkOutline(source);
    host.budget.spendOn(source);
    this.source = source;
    this.scope = { host, names: this, loops: [], lambdaVariables: new Map() };
    this.#types = new Types(source, host.budget);
    for (const library of asArray(member(source, 'functions'))) {
      for (const [name, body] of entriesOf(member(library, 'members'))) {
        this.#functions.set(`${textMember(library, 'namespace')}.${name}`.toLowerCase(), body);
      }
    }
    this.#defineVariables();
    this.parameters = this.#bind(given);
    for (const name of this.#variables.names) ifKnown(() => this.variable(name));
  }

  parameter(name: string): Json {
    return this.#parameters.get(name);
  }

  variable(name: string): Json {
    return this.#variables.get(name);
  }

  callFunction(name: string, args: Json[]): Json {
    const definition = this.#functions.get(name.toLowerCase()) ?? invalid(`The template function '${name}' is not valid.`);
    const declared = asArray(member(definition, 'parameters'));
    if (declared.length !== args.length) {
      invalid(`The template function '${name}' expects ${declared.length} argument(s), and was given ${args.length}.`);
    }
    const checked = (value: Json, schema: Json, what: string): Json => {
      const violation = this.#types.check(value, schema, true);
      return violation ? invalid(`The ${what} of the function '${name}' is not valid. ${violation.message}`) : value;
    };
    const values = declared.map((schema, index) => checked(args[index] ?? null, schema, `argument ${index + 1}`));
    const names: Names = {
      parameter: (wanted) => {
        const index = declared.findIndex((schema) => sameText(member(schema, 'name'), wanted));
        return index < 0 ? invalid(`The function '${name}' has no parameter '${wanted}'.`) : (values[index] ?? null);
      },
      variable: (wanted) => this.variable(wanted),
      callFunction: (other, otherArgs) => this.callFunction(other, otherArgs),
    };
    const output = member(definition, 'output') ?? invalid(`The function '${name}' has no output.`);
    return checked(evaluate(member(output, 'value'), { ...this.scope, names }), output, 'output');
  }

  /** The outputs whose condition holds. One that is not known yet has no value. */
  outputs(scope: Scope): Typed[] {
    return entriesOf(member(this.source, 'outputs')).flatMap(([name, schema]) =>
      within(`outputs.${name}`, `output '${name}'`, () => {
        const typed = this.#typed(name, schema);
        if (!ifKnown(() => evaluateCondition(schema, scope))) return [];
        const copy = member(schema, 'copy');
        const value = ifKnown(() => (copy ? evaluateLoop(copy, scope, true) : evaluate(member(schema, 'value'), scope)));
        const violation = value == null ? undefined : this.#types.check(value, schema, typed.secure);
        if (violation) invalid(violation.message);
        if (typed.secure && value) scope.host.secrets.add(value);
        return [{ ...typed, value }];
      }),
    );
  }

  #typed(name: string, schema: Json): Omit<Typed, 'value'> {
    return { name, type: this.#types.nameOf(schema), secure: this.#types.isSecure(schema) };
  }

  #defineVariables(): void {
    for (const [name, value] of entriesOf(member(this.source, 'variables'))) {
      if (!isCopyList(name, value)) this.#variables.define(name, () => evaluate(value, this.scope));
      else for (const copy of value) this.#variables.define(textMember(copy, 'name') ?? '', () => evaluateLoop(copy, this.scope));
    }
    checkLimit('The number of template variables', this.#variables.names.length, LIMITS.variables);
  }

  #bind(given: GivenParameters): Typed[] {
    const schemas = member(this.source, 'parameters');
    const declared = entriesOf(schemas);
    const strangers = [...given.keys()].filter((name) => member(schemas, name) === undefined);
    if (strangers.length > 0) {
      invalid(
        `The template parameters '${strangers.join(', ')}' in the parameters file are not valid; they are not present in the ` +
          'original template and can therefore not be provided at deployment time. The only supported parameters for this ' +
          `template are '${declared.map(([name]) => name).join(', ')}'.`,
      );
    }
    const folded = new Map([...given].map(([name, value]) => [name.toLowerCase(), value]));
    for (const [name, schema] of declared) this.#parameters.define(name, () => this.#parameterValue(name, schema, folded));
    return declared.map(([name, schema]) => {
      const value = ifKnown(() => this.parameter(name));
      return { ...this.#typed(name, schema), value };
    });
  }

  #parameterValue(name: string, schema: Json, given: GivenParameters): Json {
    const { type, secure } = this.#typed(name, schema);
    const [supplied, fallback] = [given.get(name.toLowerCase()), member(schema, 'defaultValue')];
    if (supplied === undefined && given.has(name.toLowerCase())) throw new Unresolved();
    if (supplied == null && fallback === undefined && !this.#types.isNullable(schema)) {
      invalid(`The value for the template parameter '${name}' is not provided.`, `parameters.${name}`);
    }
    const value = supplied ?? evaluate(fallback, { ...this.scope, inDefault: true });
    if (secure && type.startsWith('Secure')) this.scope.host.secrets.add(value);
    const violation = value === null ? undefined : this.#types.check(value, schema, secure);
    if (!violation) return value;
    const message = `The provided value for the template parameter '${name}' is not valid. ${violation.message}`;
    return invalid(message, `parameters.${name}.${violation.rule}`);
  }
}

/** Resources have symbolic names from language version 2.0 and its previews. */
export function isSymbolic(source: Json): boolean {
  return (textMember(source, 'languageVersion') ?? '1.0') !== '1.0';
}

function checkOutline(source: JsonObject): void {
  for (const name of ['$schema', 'contentVersion', 'resources']) {
    if (member(source, name) == null) invalid(`Required property '${name}' not found in the template.`, name);
  }
  const resources = member(source, 'resources');
  if (!Array.isArray(resources) && !(isObject(resources) && isSymbolic(source))) {
    invalid("The template's resources must be an array, or an object in languageVersion 2.0.", 'resources');
  }
  for (const name of ['parameters', 'variables', 'outputs'] as const) {
    const section = member(source, name) ?? {};
    if (!isObject(section)) invalid(`The template's ${name} must be an object.`, name);
    checkLimit(`The number of template ${name}`, Object.keys(section).length, LIMITS[name]);
  }
}
