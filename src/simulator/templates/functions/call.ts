import { isObject, type Json, type JsonObject } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { invalid } from '../errors.ts';
import type { Scope } from '../scope.ts';
import type { CallNode, Expression } from '../syntax.ts';
import { typeOf } from '../values.ts';

export interface TemplateFunction {
  least: number;
  most: number;
  run(call: Call): Json;
  /** `lazy` evaluates only the arguments that it asks for. `lookup` hands on a value without reading through it. */
  style?: 'lazy' | 'lookup';
}

export type Functions = Record<string, TemplateFunction>;

export const MANY = Infinity;

/** A function that takes from `least` to `most` arguments. */
export function takes(
  least: number,
  most: number,
  run: (call: Call) => Json,
  style?: TemplateFunction['style'],
): TemplateFunction {
  return { least, most, run, style };
}

type Evaluator = (node: Expression, scope: Scope) => Json;

/** One call of a function, with its arguments by position and type. */
export class Call {
  readonly scope: Scope;
  readonly #node: CallNode;
  readonly #values: Json[];
  readonly #evaluate: Evaluator;

  constructor(node: CallNode, scope: Scope, values: Json[], evaluate: Evaluator) {
    this.scope = scope;
    this.#node = node;
    this.#values = values;
    this.#evaluate = evaluate;
  }

  get name(): string {
    return this.#node.name;
  }

  get count(): number {
    return this.#node.args.length;
  }

  fail(reason: string): never {
    return invalid(`Unable to evaluate the template language function '${this.name}'. ${reason}`);
  }

  wrongType(index: number, wanted: string): never {
    return this.fail(`Its argument ${index + 1} must be ${wanted}, and is of type '${typeOf(this.value(index))}'.`);
  }

  /** Reads every argument the same way. */
  each<T>(read: (index: number) => T): T[] {
    return this.#node.args.map((_, index) => read(index));
  }

  get values(): Json[] {
    return this.each((index) => this.value(index));
  }

  get texts(): string[] {
    return this.each((index) => this.text(index));
  }

  value(index: number): Json {
    const node = this.#node.args[index];
    if (node && this.#values[index] === undefined) this.#values[index] = this.#evaluate(node, this.scope);
    return this.#values[index] ?? null;
  }

  text(index: number): string {
    const value = this.value(index);
    return typeof value === 'string' ? value : this.wrongType(index, 'a string');
  }

  optionalText(index: number): string | undefined {
    return index < this.count ? this.text(index) : undefined;
  }

  integer(index: number, fallback?: number): number {
    const value = index < this.count ? this.value(index) : fallback;
    return Number.isInteger(value) ? Number(value) : this.wrongType(index, 'an integer');
  }

  boolean(index: number): boolean {
    const value = this.value(index);
    return typeof value === 'boolean' ? value : this.wrongType(index, 'a boolean');
  }

  array(index: number): Json[] {
    const value = this.value(index);
    return Array.isArray(value) ? value : this.wrongType(index, 'an array');
  }

  object(index: number): JsonObject {
    const value = this.value(index);
    return isObject(value) ? value : this.wrongType(index, 'an object');
  }

  sequence(index: number): string | Json[] {
    const value = this.value(index);
    return typeof value === 'string' || Array.isArray(value) ? value : this.wrongType(index, 'an array or a string');
  }

  /** The `lambda(…)` at a position, which may name up to `most` variables. */
  lambda(index: number, most: number): (...args: Json[]) => Json {
    const node = this.#node.args[index];
    const parts = node?.kind === 'call' && sameText(node.name, 'lambda') ? node.args : [];
    const body = parts.at(-1);
    if (!body || parts.length < 2 || parts.length > most + 1) {
      this.fail(`Its argument ${index + 1} must be a lambda of at most ${most} variable(s).`);
    }
    const names = parts.slice(0, -1).map((part) => String(this.#evaluate(part, this.scope)).toLowerCase());
    return (...args) => {
      const lambdaVariables = new Map(this.scope.lambdaVariables);
      for (const [position, name] of names.entries()) lambdaVariables.set(name, args[position] ?? null);
      this.scope.host.budget.spend(lambdaVariables.size);
      return this.#evaluate(body, { ...this.scope, lambdaVariables });
    };
  }
}
