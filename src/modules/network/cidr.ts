import { isIP } from 'node:net';
import { fail, KNOWN_AFTER_APPLY, type Scope } from '../../kit/index.ts';

/** Checks an address range, so that a dry run catches a mistyped one too. */
export function cidr(text: string, { label }: Scope): string {
  const range = text.trim();
  const [, address = '', bits] = /^(.+)\/(\d{1,3})$/.exec(range) ?? [];
  const valid = Number(bits) <= ({ 4: 32, 6: 128 }[isIP(address)] ?? -1);
  return valid || range.includes(KNOWN_AFTER_APPLY) ? range : fail(`${label} must be a range such as 10.0.0.0/16, got: ${text}`);
}
