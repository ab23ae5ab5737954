import { getAt, isObject, type JsonObject, setAt } from '../../../../common/json.ts';
import { notSimulated, refuse } from '../../../arm/errors.ts';
import { nextEtag } from '../common.ts';
import { hasLegalHold } from '../containers.ts';
import { requireContainer } from './containers.ts';
import { type BlobCall, type BlobOperations, emptyResponse, headersOf, metadataOf } from './messages.ts';

/** Blobs are kept in memory and in the state file. A page blob may be larger, since its pages are never written. */
const MAX_CONTENT_BYTES = 16 * 2 ** 20;
const DAY_MS = 86_400_000;

function findBlob(call: BlobCall): JsonObject | undefined {
  const blob = getAt(requireContainer(call).internal, ['blobs', call.blobName]);
  return isObject(blob) ? blob : undefined;
}

function requireBlob(call: BlobCall): JsonObject {
  return findBlob(call) ?? refuse(404, 'BlobNotFound', 'The specified blob does not exist.');
}

/** Replaces or deletes a blob, unless a condition or the container's immutability forbids it. */
function replaceBlob(call: BlobCall, blob: JsonObject | undefined): void {
  const { cloud, request, blobName } = call;
  const [container, old] = [requireContainer(call), findBlob(call)];
  const match = request.headers.get('if-match');
  if (old && request.headers.get('if-none-match') === '*') refuse(409, 'BlobAlreadyExists', 'The specified blob already exists.');
  if (match !== null && (!old || (match !== '*' && match !== old.etag))) {
    refuse(412, 'ConditionNotMet', 'The condition specified using HTTP conditional header(s) is not met.');
  }
  if (old && hasLegalHold(container)) refuse(409, 'BlobImmutableDueToLegalHold', 'The blob is immutable due to a legal hold.');
  const days = Number(getAt(container.internal, 'policy.properties.immutabilityPeriodSinceCreationInDays') ?? 0);
  if (old && days > 0 && (blob || cloud.now().getTime() < Date.parse(String(old.lastModifiedTime)) + days * DAY_MS)) {
    refuse(409, 'BlobImmutableDueToPolicy', 'The blob is immutable due to a policy.');
  }
  cloud.store.change(container.id, ({ internal }) => setAt(internal, ['blobs', blobName], blob));
}

async function putBlob(call: BlobCall): Promise<Response> {
  const { cloud, request } = call;
  const { headers } = request;
  if (headers.has('x-ms-copy-source')) notSimulated('copying a blob');
  const blobType = headers.get('x-ms-blob-type') ?? refuse(400, 'MissingRequiredHeader', 'x-ms-blob-type is required.');
  const content = Buffer.from(await request.arrayBuffer());
  if (content.length > MAX_CONTENT_BYTES) notSimulated('a blob of more than 16 MiB');
  const blob = {
    blobType,
    content: content.toString('base64'),
    length: blobType === 'PageBlob' ? Number(headers.get('x-ms-blob-content-length')) : content.length,
    contentType: headers.get('x-ms-blob-content-type') ?? headers.get('content-type') ?? 'application/octet-stream',
    metadata: metadataOf(request),
    etag: nextEtag(cloud),
    lastModifiedTime: cloud.now().toISOString(),
  };
  replaceBlob(call, blob);
  return emptyResponse(201, headersOf({ ...blob, metadata: {} }));
}

function blobHeaders(blob: JsonObject): Record<string, string> {
  const { contentType, length, blobType } = blob;
  return { ...headersOf(blob), 'content-type': `${contentType}`, 'content-length': `${length}`, 'x-ms-blob-type': `${blobType}` };
}

export const blobOperations: BlobOperations = {
  PUT: putBlob,
  HEAD: (call) => emptyResponse(200, blobHeaders(requireBlob(call))),
  GET(call) {
    const blob = requireBlob(call);
    if (blob.blobType === 'PageBlob') notSimulated('reading the pages of a blob');
    if (['range', 'x-ms-range'].some((name) => call.request.headers.has(name))) notSimulated('reading a range of a blob');
    return new Response(Buffer.from(String(blob.content), 'base64'), { headers: blobHeaders(blob) });
  },
  DELETE(call) {
    requireBlob(call);
    replaceBlob(call, undefined);
    return emptyResponse(202);
  },
};
