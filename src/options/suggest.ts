import { closest, distance } from 'fastest-levenshtein';

/** ` (did you mean X?)` when one of the candidates is near enough, else nothing. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  if (candidates.length === 0 || word.length > 100) return '';
  const lower = word.toLowerCase();
  const nearest = closest(lower, candidates);
  const guess =
    candidates.find((candidate) => candidate.toLowerCase() === lower) ??
    (distance(lower, nearest) <= Math.max(2, word.length / 3) ? nearest : undefined) ??
    (word.length > 3 ? candidates.find((candidate) => candidate.includes(lower)) : undefined);
  return guess ? ` (did you mean ${guess}?)` : '';
}
