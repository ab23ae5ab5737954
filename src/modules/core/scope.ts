import { isId } from '../../azure/ids.ts';
import { fail } from '../../kit/index.ts';

/** The id of a subscription, group or resource, which playbooks also write with no leading slash or with a trailing one. */
export function scopeId(given: string, option: string): string {
  const parts = given.split('/').filter(Boolean);
  const id = `/${parts.join('/')}`;
  return isId(id) && parts.length % 2 === 0
    ? id
    : fail(`${option} must be the id of a subscription, a resource group or a resource, got: ${given}`);
}
