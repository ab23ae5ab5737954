import { type Call, type Functions, takes } from './call.ts';
import { onlyInDefault } from './context.ts';

const ISO_FORMAT = 'yyyy-MM-ddTHH:mm:ssZ';
const COMPACT_FORMAT = 'yyyyMMddTHHmmssZ';
const UNIVERSAL_FORMAT = 'yyyy-MM-dd HH:mm:ssZ';

/** .NET's one-letter formats, in the invariant culture. */
const STANDARD_FORMATS: Record<string, string> = {
  d: 'MM/dd/yyyy',
  D: 'dddd, dd MMMM yyyy',
  f: 'dddd, dd MMMM yyyy HH:mm',
  F: 'dddd, dd MMMM yyyy HH:mm:ss',
  g: 'MM/dd/yyyy HH:mm',
  G: 'MM/dd/yyyy HH:mm:ss',
  m: 'MMMM dd',
  o: 'yyyy-MM-ddTHH:mm:ss.fffffffK',
  r: "ddd, dd MMM yyyy HH:mm:ss 'GMT'",
  s: 'yyyy-MM-ddTHH:mm:ss',
  t: 'HH:mm',
  T: 'HH:mm:ss',
  u: UNIVERSAL_FORMAT,
  U: 'dddd, dd MMMM yyyy HH:mm:ss',
  y: 'yyyy MMMM',
};

const DURATION = /^(-)?P(?=.)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
const LONGEST_DATE = 64;

function field(date: Date, letter: string, width: number): string {
  const pad = (value: number): string => String(value).padStart(width, '0');
  const word = (part: 'month' | 'weekday'): string =>
    date.toLocaleString('en-US', { timeZone: 'UTC', [part]: 'long' }).slice(0, width > 3 ? undefined : 3);
  const fraction = String(date.getUTCMilliseconds()).padStart(3, '0').padEnd(width, '0').slice(0, width);
  const fields: Record<string, () => string> = {
    y: () => pad(width > 2 ? date.getUTCFullYear() : date.getUTCFullYear() % 100),
    M: () => (width > 2 ? word('month') : pad(date.getUTCMonth() + 1)),
    d: () => (width > 2 ? word('weekday') : pad(date.getUTCDate())),
    H: () => pad(date.getUTCHours()),
    h: () => pad(date.getUTCHours() % 12 || 12),
    m: () => pad(date.getUTCMinutes()),
    s: () => pad(date.getUTCSeconds()),
    f: () => fraction,
    F: () => fraction.replace(/0{1,7}$/, ''),
    t: () => (date.getUTCHours() < 12 ? 'AM' : 'PM').slice(0, width),
    z: () => ['+0', '+00'][width - 1] ?? '+00:00',
    K: () => 'Z',
  };
  return fields[letter]?.() ?? '';
}

function formatDate(date: Date, format: string, call: Call): string {
  const year = date.getUTCFullYear();
  if (!(year >= 1 && year <= 9999)) call.fail('The date is out of range.');
  call.scope.host.budget.spend(format.length * 4);
  const standard = (): string =>
    STANDARD_FORMATS[format] ?? STANDARD_FORMATS[format.toLowerCase()] ?? call.fail(`The date format '${format}' is not valid.`);
  return (format.length === 1 ? standard() : format).replace(
    /([yMdHhmsfFtzK])\1{0,6}|'[^']*'|"[^"]*"|\\.|%/g,
    (token, letter?: string) => {
      if (letter) return field(date, letter, token.length);
      return token.slice(1, token.startsWith('\\') ? undefined : -1);
    },
  );
}

/** A time with no zone is in UTC, whatever this machine's zone is. */
function parseDate(call: Call): Date {
  const text = call.text(0).trim();
  const spelled = text.replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/, '$1-$2-$3T$4:$5:$6');
  const hasZone = /(Z|GMT|:\d\d(\.\d+)? ?[+-]\d\d:?\d\d)$/i.test(spelled);
  const date = new Date(hasZone ? spelled : `${spelled}${/\dT\d/.test(spelled) ? 'Z' : ' GMT'}`);
  const isDate = text.length <= LONGEST_DATE && /\d{4}/.test(text) && !Number.isNaN(date.getTime());
  return isDate ? date : call.fail('Its first argument is not a date and time.');
}

function dateTimeAdd(call: Call): string {
  const date = parseDate(call);
  const [, minus, ...parts] = DURATION.exec(call.text(1)) ?? call.fail('Its second argument is not an ISO 8601 duration.');
  const [years = 0, months = 0, weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = parts.map(
    (part) => Number(part ?? 0) * (minus ? -1 : 1),
  );
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + 12 * years + months);
  // A month that is too short for the day ends on its last one.
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  const sum = new Date(date.getTime() + ((((weeks * 7 + days) * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000);
  const base = call.text(0);
  const likeBase = /^\d{8}T/.test(base) ? COMPACT_FORMAT : /^[\d-]{10} /.test(base) ? UNIVERSAL_FORMAT : ISO_FORMAT;
  return formatDate(sum, call.optionalText(2) || likeBase, call);
}

export const dateFunctions: Functions = {
  utcNow: takes(0, 1, (call) => formatDate(onlyInDefault(call).now(), call.optionalText(0) || COMPACT_FORMAT, call)),
  dateTimeAdd: takes(2, 3, dateTimeAdd),
  dateTimeFromEpoch: takes(1, 1, (call) => formatDate(new Date(call.integer(0) * 1000), ISO_FORMAT, call)),
  dateTimeToEpoch: takes(1, 1, (call) => Math.floor(parseDate(call).getTime() / 1000)),
};
