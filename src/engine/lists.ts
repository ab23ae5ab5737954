import { fail } from '../common/failure.ts';
import type { Scope, Unlisted } from './mapping.ts';

export interface ListMerge<Live, Given> {
  live: readonly Live[];
  given: readonly Given[];
  liveKey: (entry: Live) => string;
  givenKey: (entry: Given) => string;
  /** The entry to keep, from the given one and the live one that it matched, if any. */
  combine: (given: Given, live: Live | undefined) => Live;
  /** A live entry's name, for the warning. */
  describe: (entry: Live) => string;
  unlisted: Unlisted;
}

/** Matches by identity, never by position. Live entries keep their order and new ones follow. */
export function mergeList<Live, Given>(list: ListMerge<Live, Given>, scope: Scope): Live[] {
  const wanted = new Map<string, Given>();
  for (const entry of list.given) {
    const key = list.givenKey(entry);
    if (wanted.has(key)) fail(`${scope.label} names ${list.describe(list.combine(entry, undefined))} twice.`);
    wanted.set(key, entry);
  }
  const { purgeOption } = list.unlisted;
  const outright = scope.args.purge_unlisted ?? (purgeOption && scope.args[purgeOption] === true ? true : undefined);
  const removes = outright ?? list.unlisted.removed;
  const unlisted = list.live.filter((entry) => !wanted.has(list.liveKey(entry)));
  if (unlisted.length > 0 && removes) {
    const hint =
      outright === undefined && list.given.length > 0 ? ' Set purge_unlisted: false to keep what a task does not list.' : '';
    scope.warn(`${scope.label}: removing ${unlisted.map(list.describe).join(', ')}, which the task does not list.${hint}`);
  } else if (unlisted.length > 0 && list.given.length === 0 && outright === undefined) {
    scope.warn(`${scope.label} only adds entries, so an empty list removes none. Set purge_unlisted: true to empty it.`);
  }
  const kept = list.live.flatMap((entry) => {
    const given = wanted.get(list.liveKey(entry));
    return given !== undefined ? [list.combine(given, entry)] : removes ? [] : [entry];
  });
  const present = new Set(list.live.map(list.liveKey));
  return [...kept, ...[...wanted].filter(([key]) => !present.has(key)).map(([, entry]) => list.combine(entry, undefined))];
}
