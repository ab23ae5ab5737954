import { XMLBuilder, XMLParser, XMLValidator } from 'fast-xml-parser';
import { asObject, type JsonObject } from '../../../../common/json.ts';
import type { Cloud } from '../../../arm/cloud.ts';
import { refuse } from '../../../arm/errors.ts';
import type { Stored } from '../../../arm/store.ts';

/** An authorised request to one account's blob service. */
export interface BlobCall {
  cloud: Cloud;
  request: Request;
  query: URLSearchParams;
  account: Stored;
  serviceId: string;
  /** The Resource Manager id of the container in the path. */
  containerId: string;
  blobName: string;
}

/** Keyed by method, then the values of `restype` and `comp`, such as `GET container list`. */
export type BlobOperations = Record<string, (call: BlobCall) => Response | Promise<Response>>;

export function xmlResponse(document: JsonObject, status = 200, headers: Record<string, string> = {}): Response {
  const text = `<?xml version="1.0" encoding="utf-8"?>${new XMLBuilder({ ignoreAttributes: false }).build(document)}`;
  return new Response(text, { status, headers: { 'content-type': 'application/xml', ...headers } });
}

export function emptyResponse(status: number, headers: Record<string, string> = {}): Response {
  return new Response(null, { status, headers });
}

/** The content of a request's root element. Every value is text. */
export async function readXml(request: Request, root: string): Promise<JsonObject> {
  const text = await request.text();
  const parser = new XMLParser({ parseTagValue: false, trimValues: false });
  const content = XMLValidator.validate(text) === true ? parser.parse(text)[root] : undefined;
  return asObject(content ?? refuse(400, 'InvalidXmlDocument', 'XML specified is not syntactically valid.'));
}

export function metadataOf({ headers }: Request): JsonObject {
  const entries = [...headers].filter(([name]) => name.startsWith('x-ms-meta-'));
  return Object.fromEntries(entries.map(([name, value]) => [name.slice('x-ms-meta-'.length), value]));
}

/** The headers that describe a container or a blob. */
export function headersOf({ etag, lastModifiedTime, metadata }: JsonObject): Record<string, string> {
  return {
    etag: String(etag),
    'last-modified': new Date(String(lastModifiedTime)).toUTCString(),
    ...Object.fromEntries(Object.entries(asObject(metadata)).map(([name, value]) => [`x-ms-meta-${name}`, String(value)])),
  };
}

/** One page of a listing, by `prefix`, `marker` and `maxresults`. */
export function listing(
  { query }: BlobCall,
  element: 'Container' | 'Blob',
  items: [name: string, item: JsonObject][],
  more: (item: JsonObject) => JsonObject = () => ({}),
): Response {
  const wanted = items
    .filter(([name]) => name.startsWith(query.get('prefix') ?? '') && name >= (query.get('marker') ?? ''))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const size = Number(query.get('maxresults')) || 5000;
  const entries = wanted.slice(0, size).map(([Name, item]) => {
    const headers = headersOf(item);
    const { Properties, ...rest } = more(item);
    return {
      Name,
      Properties: { 'Last-Modified': headers['last-modified'], Etag: headers.etag, ...asObject(Properties) },
      ...rest,
    };
  });
  return xmlResponse({ EnumerationResults: { [`${element}s`]: { [element]: entries }, NextMarker: wanted[size]?.[0] ?? '' } });
}
