import type { Call, Method } from '../../../azure/http/call.ts';
import { checkName } from '../../../azure/ids.ts';
import { fail, type Json, KNOWN_AFTER_APPLY, type Reader } from '../../../kit/index.ts';

/** The stand-in for an id that Entra ID has yet to assign. It has a name, so that later tasks of a dry run can refer to it. */
export function unassigned(name: string): string {
  return `${KNOWN_AFTER_APPLY} ${withoutMark(name).replaceAll('/', '%2F')}`;
}

export function isUnassigned(id: string): boolean {
  return id.startsWith(KNOWN_AFTER_APPLY);
}

export function withoutMark(id: string): string {
  return id.replace(`${KNOWN_AFTER_APPLY} `, '');
}

export function graphUrl({ cloud }: Reader, path: string[]): string {
  const host = cloud.graph ?? fail(`The cloud at ${cloud.arm} has no Microsoft Graph.`);
  return [host, 'v1.0', ...path.map((part) => (part === '$ref' ? part : encodeURIComponent(checkName(part, 'An id'))))].join('/');
}

export function graphCall(azure: Reader, method: Method, path: string[], body?: Json): Call {
  return { method, service: 'graph', url: graphUrl(azure, path), body };
}
