import { badRequest } from './namespaces.ts';

/** The longest .NET time span. */
export const NEVER = 'P10675199DT2H48M5.4775807S';

const DAY = 86_400;
const SPAN = /^P(?=.)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)(\.\d+)?S)?)?$/;
const UNITS = [365 * DAY, 30 * DAY, DAY, 3600, 60, 1];

/** Reads an ISO 8601 duration, and spells it as Azure does: in days at most, and without parts that are zero. */
export function readSpan(text: string): { seconds: number; spelled: string } {
  const [, ...parts] = SPAN.exec(text) ?? badRequest(`'${text}' is not an ISO 8601 duration.`);
  const seconds = UNITS.reduce((sum, unit, index) => sum + unit * Number(parts[index] ?? 0), 0);
  const part = (count: number, letter: string): string => (count >= 1 ? `${Math.floor(count)}${letter}` : '');
  const last = parts[6] ? `${seconds % 60}${parts[6]}S` : part(seconds % 60, 'S');
  const clock = `${part((seconds % DAY) / 3600, 'H')}${part((seconds % 3600) / 60, 'M')}${last}`;
  return { seconds, spelled: `P${part(seconds / DAY, 'D')}${clock && `T${clock}`}` };
}
