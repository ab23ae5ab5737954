import { fail } from '../../../kit/index.ts';

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** A date or a time in Graph's form. One without a zone is in UTC. */
export function parseTime(text: string, option: string): string {
  const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(text) ?? [];
  const time = new Date(`${day}T${clock}${zone}`);
  // Date would turn 30 February into a day in March.
  if (Number.isNaN(time.getTime()) || !new Date(`${day}`).toISOString().startsWith(`${day}`)) {
    fail(`${option} must be a date such as 2030-12-31 or a time such as 2030-12-31T18:00:00Z, got: ${text}`);
  }
  return `${time.toISOString().slice(0, 19)}Z`;
}

/** To the second, which is all that Graph is sure to keep. */
export function sameTime(a: string | undefined, b: string | undefined): boolean {
  return Math.floor(Date.parse(`${a}`) / 1000) === Math.floor(Date.parse(`${b}`) / 1000);
}

/** As Python prints it, which is what playbooks parse. */
export function resultTime(time: string | undefined): string | undefined {
  return time?.replace(/(\.\d+)?Z$/, (_, fraction?: string) => `${fraction?.padEnd(7, '0').slice(0, 7) ?? ''}+00:00`);
}
