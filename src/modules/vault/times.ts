import { fail, type Option, type Path, str } from '../../kit/index.ts';

/** ISO 8601 with or without separators, which playbooks mix, as in `2030-03-04T040506Z`. */
const MOMENT = /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)? ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)?$/i;

/** Key Vault counts in seconds since 1970. */
export function secondsOf(text: string, label: string): number {
  const [, year, month, day, hour = '00', minute = '00', second = '00', zone = '+00', zoneMinutes = '00'] =
    MOMENT.exec(text.trim()) ?? [];
  const date = `${year}-${month}-${day}`;
  const ms = Date.parse(`${date}T${hour}:${minute}:${second}${zone}:${zoneMinutes}`);
  // Date.parse reads 30 February as a day in March.
  if (Number.isNaN(ms) || !new Date(date).toISOString().startsWith(date)) {
    fail(`${label} must be a date and time in ISO 8601 form, such as 2030-03-04T04:05:06Z. Got: ${text}`);
  }
  return ms / 1000;
}

/** As Python prints a time in UTC. */
export function timeText(seconds: number | undefined): string | undefined {
  return typeof seconds === 'number' ? new Date(seconds * 1000).toISOString().replace('.000Z', '+00:00') : undefined;
}

export function moment(path: Path<number>, meaning: string): Option<string> {
  return str(path as Path<never>)
    .via<number>((text, { label }) => (text === '' ? undefined : secondsOf(text, label)), timeText)
    .noLog()
    .doc(`${meaning}, in ISO 8601 form. A time with no zone is in UTC.`);
}
