import { asObject, type JsonObject } from '../../../../common/json.ts';
import { notSimulated, refuse } from '../../../arm/errors.ts';
import type { Stored } from '../../../arm/store.ts';
import { containerNotFound } from '../containers.ts';
import { type BlobCall, type BlobOperations, emptyResponse, headersOf, listing, metadataOf } from './messages.ts';

export function requireContainer({ cloud, containerId }: BlobCall): Stored {
  const container = cloud.store.get(containerId);
  if (!container) throw containerNotFound();
  return container;
}

function describe(call: BlobCall, status = 200): Response {
  const { etag, properties } = requireContainer(call).body;
  const access = String(asObject(properties).publicAccess).toLowerCase();
  const headers = headersOf({ ...asObject(properties), etag });
  return emptyResponse(status, access === 'none' ? headers : { ...headers, 'x-ms-blob-public-access': access });
}

export const containerOperations: BlobOperations = {
  'GET container': (call) => describe(call),
  'HEAD container': (call) => describe(call),
  'PUT container'(call) {
    const { cloud, request, containerId } = call;
    if (cloud.find(containerId)) refuse(409, 'ContainerAlreadyExists', 'The specified container already exists.');
    const access = request.headers.get('x-ms-blob-public-access');
    const publicAccess = access === 'blob' ? 'Blob' : access === 'container' ? 'Container' : 'None';
    cloud.put(containerId, { properties: { publicAccess, metadata: metadataOf(request) } });
    return describe(call, 201);
  },
  'DELETE container'(call) {
    const { id } = requireContainer(call);
    call.cloud.checkDelete(id);
    call.cloud.delete(id);
    return emptyResponse(202);
  },
  'GET container list'(call) {
    if (call.query.has('delimiter')) notSimulated('a listing of blobs by delimiter');
    const blobs = Object.entries(asObject(requireContainer(call).internal.blobs)) as [string, JsonObject][];
    const included = call.query.get('include')?.split(',') ?? [];
    return listing(call, 'Blob', blobs, (blob) => ({
      Properties: { 'Content-Length': blob.length, ...asObject(blob.settings), BlobType: blob.blobType, AccessTier: blob.tier },
      Metadata: included.includes('metadata') ? blob.metadata : undefined,
    }));
  },
};
