import type { Reference } from '../../azure/arm-type.ts';

/** The ids in a list of links. Results show an empty list as null. */
export function idsOf(links: Reference[] | undefined): string[] | undefined {
  return links?.length ? links.flatMap(({ id }) => id ?? []) : undefined;
}
