import { fail } from './failure.ts';

/** ISO 8601 with or without separators, which playbooks mix, as in `2030-03-04T040506Z`. */
const MOMENT = /^(\d{4})-?(\d\d)-?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)? ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)?$/i;

/** The seconds since 1970 of a time as a playbook writes it. One with no zone is in UTC. */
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
