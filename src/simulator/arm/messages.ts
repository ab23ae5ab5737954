import type { Json } from '../../common/json.ts';
import type { ArmPath } from './paths.ts';

export interface SimRequest {
  method: string;
  /** Where the simulator itself was reached, for the links in replies. */
  origin: string;
  /** The escaped path and query, as received. */
  target: string;
  path: ArmPath;
  query: URLSearchParams;
  apiVersion: string;
  headers: Headers;
  body: Json | undefined;
}

export interface SimReply {
  status: number;
  body?: Json;
  headers?: Record<string, string>;
}

const DEFAULT_PAGE_SIZE = 1000;

/** One page of a list, with a link to the next. `render` is applied to that page's items only. */
export function page<T>(
  request: SimRequest,
  items: readonly T[],
  render: (item: T) => Json,
  pageSize = DEFAULT_PAGE_SIZE,
): SimReply {
  const start = Number(request.query.get('$skiptoken')) || 0;
  const end = start + Math.min(Math.max(Number(request.query.get('$top')) || pageSize, 1), pageSize);
  const query = new URLSearchParams(request.query);
  query.set('$skiptoken', String(end));
  const next = end < items.length ? { nextLink: `${request.origin}${request.target.split('?')[0]}?${query}` } : {};
  return { status: 200, body: { value: items.slice(start, end).map(render), ...next } };
}

export function ok(body: Json): SimReply {
  return { status: 200, body };
}
