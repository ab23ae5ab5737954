/** Four times the 4 MB that Azure allows for a request or a template. The bridge holds the same two limits. */
export const MAX_INPUT_BYTES = 16 * 2 ** 20;

/** Azure's JSON reader stops at 128 levels. */
export const MAX_NESTING = 200;

export function megabytes(bytes: number): string {
  return `${bytes / 2 ** 20} MB`;
}

export function nestsTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_NESTING || Object.values(value).some((child) => nestsTooDeep(child, depth + 1));
}
