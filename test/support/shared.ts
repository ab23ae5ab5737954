import { describe } from 'vitest';
import { hasShared, SHARED } from '../../scripts/reference/location.ts';

export { SHARED };

/** A suite that needs the reference material. Without it the suite is skipped, which CI does not allow. */
export function describeShared(name: string, body: () => void) {
  if (hasShared) return describe(name, body);
  if (process.env.LAZULI_REQUIRE_SHARED) throw new Error(`"${name}" needs ${SHARED}`);
  return describe(name, (test) => test.skip('skipped: needs the reference material in ../shared', () => {}));
}
