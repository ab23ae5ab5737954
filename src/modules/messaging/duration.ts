import { fail, int, type Option, type Path } from '../../kit/index.ts';

/** Azure answers in days at most, whatever units it was sent. */
const DURATION = /^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/;

/** The longest .NET time span, which Service Bus uses for "never". */
const NEVER_SECONDS = 922_337_203_685;

function secondsIn(duration: string): number {
  const parts = DURATION.exec(duration) ?? fail(`Azure returned ${duration}, which is not a duration.`);
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = parts.slice(1).map((part) => Number(part ?? 0));
  return Math.floor(((days * 24 + hours) * 60 + minutes) * 60 + seconds);
}

/** Undefined for "never". */
export function finiteSeconds(duration: string): number | undefined {
  const seconds = secondsIn(duration);
  return seconds < NEVER_SECONDS ? seconds : undefined;
}

/** An option in seconds for a property that is an ISO 8601 duration. */
export function seconds(path: Path<string>): Option<number> {
  return int(path as Path<never>)
    .via<string>(
      (count, { label }) => (count > 0 ? `PT${count}S` : fail(`${label} must be at least 1, not ${count}.`)),
      finiteSeconds,
    )
    .comparedBy(secondsIn);
}
