import type { Json } from '../../common/json.ts';
import { nestsTooDeep } from '../../common/limits.ts';
import { refuse } from '../arm/errors.ts';
import type { SimRequest } from '../arm/messages.ts';
import { parsePath } from '../arm/paths.ts';

/** Resource Manager's own limit. */
const MAX_BODY_BYTES = 4 * 2 ** 20;

export function decodedPath(url: URL): string {
  try {
    return decodeURIComponent(url.pathname);
  } catch {
    return refuse(400, 'InvalidRequestUri', 'The request path is not properly escaped.');
  }
}

export async function toSimRequest(request: Request): Promise<SimRequest> {
  const url = new URL(request.url);
  return {
    method: request.method,
    origin: url.origin,
    target: `${url.pathname}${url.search}`,
    path: parsePath(decodedPath(url)),
    query: url.searchParams,
    apiVersion: url.searchParams.get('api-version') ?? '',
    headers: request.headers,
    body: ['GET', 'HEAD'].includes(request.method) ? undefined : await jsonBody(request),
  };
}

async function jsonBody(request: Request): Promise<Json | undefined> {
  const tooLarge = (bytes: number): void => {
    if (bytes > MAX_BODY_BYTES)
      refuse(413, 'RequestContentTooLarge', 'The request content size exceeds the maximum size of 4 MB.');
  };
  tooLarge(Number(request.headers.get('content-length')));
  const text = await request.text();
  tooLarge(Buffer.byteLength(text));
  if (text.trim() === '') return undefined;
  let body: Json;
  try {
    body = JSON.parse(text) as Json;
  } catch {
    // The Azure CLI sends a template with its comments. Deployments read such text, and all else refuses it.
    return text;
  }
  return nestsTooDeep(body) ? refuse(400, 'InvalidRequestContent', 'The request content is nested too deeply.') : body;
}
