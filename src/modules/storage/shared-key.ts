import { createHmac } from 'node:crypto';
import type { Call } from '../../azure/http/call.ts';

const SIGNED_HEADERS = [
  'content-encoding',
  'content-language',
  'content-length',
  'content-md5',
  'content-type',
  'date',
  'if-modified-since',
  'if-match',
  'if-none-match',
  'if-unmodified-since',
  'range',
];

/** The service sorts an underscore before the digits. */
function collated(name: string): string {
  return name.replaceAll('_', '/');
}

/** Signs as https://learn.microsoft.com/rest/api/storageservices/authorize-with-shared-key describes. */
export function sharedKey(account: string, key: string): NonNullable<Call['sign']> {
  return ({ method, url, headers }) => {
    const own = Object.keys(headers).filter((name) => name.startsWith('x-ms-'));
    const parameters = [...new Set(url.searchParams.keys())];
    const lines = [
      method,
      ...SIGNED_HEADERS.map((name) => (name === 'content-length' && headers[name] === '0' ? '' : (headers[name] ?? ''))),
      ...own.sort((a, b) => (collated(a) < collated(b) ? -1 : 1)).map((name) => `${name}:${headers[name]}`),
      `/${account}${url.pathname}`,
      ...parameters.sort().map((name) => `${name}:${url.searchParams.getAll(name).sort()}`),
    ];
    return `SharedKey ${account}:${createHmac('sha256', Buffer.from(key, 'base64')).update(lines.join('\n')).digest('base64')}`;
  };
}
