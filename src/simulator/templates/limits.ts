import type { Json } from '../../common/json.ts';
import { LimitError } from './errors.ts';

export const LIMITS = {
  // Azure's published limits.
  expressionLength: 24_576,
  parameters: 256,
  variables: 512,
  outputs: 64,
  resources: 800,
  copies: 800,
  childLevels: 5,
  rangeLength: 10_000,
  resourceSize: 2 ** 20,
  valueSize: 4 * 2 ** 20,
  valueDepth: 128,
  // The simulator's own, which keep one request from exhausting its stack or its time.
  expressionDepth: 200,
  evaluationDepth: 600,
  deploymentDepth: 20,
  steps: 3_000_000,
} as const;

const CHARACTERS_PER_STEP = 16;

export function checkLimit(what: string, actual: number, limit: number): void {
  if (actual > limit) throw new LimitError(`${what} exceeds the limit. Limit: '${limit}', actual: '${actual}'.`);
}

export function checkSize(size: number): void {
  checkLimit('The size of a value', size, LIMITS.valueSize);
}

interface Extent {
  size: number;
  depth: number;
}

/** Values share their parts, so a small one in memory can be vast when written out. Each part is measured once. */
const extents = new WeakMap<object, Extent>();

function extentOf(value: Json | undefined): Extent {
  if (typeof value !== 'object' || value === null) return { size: typeof value === 'string' ? value.length + 2 : 4, depth: 0 };
  const known = extents.get(value);
  if (known) return known;
  const extent = { size: Array.isArray(value) ? 2 : Object.keys(value).join().length + 2, depth: 1 };
  for (const child of Object.values(value)) {
    const { size, depth } = extentOf(child);
    extent.size += size;
    extent.depth = Math.max(extent.depth, depth + 1);
  }
  extents.set(value, extent);
  return extent;
}

/** About the length of the value as JSON. Refuses one that is too large or too deep. */
export function measure(value: Json | undefined): number {
  const { size, depth } = extentOf(value);
  checkSize(size);
  checkLimit('The nesting of a value', depth, LIMITS.valueDepth);
  return size;
}

/** The work that one deployment may do, its nested deployments included. */
export class Budget {
  #steps = 0;
  #depth = 0;

  spend(steps: number): void {
    this.#steps += steps;
    checkLimit('The number of evaluation steps', this.#steps, LIMITS.steps);
  }

  /** Pays for reading or writing a whole value. */
  spendOn(value: Json | undefined): void {
    this.spend(Math.floor(measure(value) / CHARACTERS_PER_STEP));
  }

  descend<T>(work: () => T): T {
    this.spend(1);
    checkLimit('The depth of evaluation', this.#depth + 1, LIMITS.evaluationDepth);
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }
}
