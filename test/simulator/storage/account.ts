import { idOf, ORIGIN, type World, worldWithGroup } from '../../support/world.ts';

export const ACCOUNT = idOf('Microsoft.Storage/storageAccounts/shopfiles');
export const CONTAINERS = `${ACCOUNT}/blobServices/default/containers`;

export const codeOf = (reply: { body?: any }) => reply.body?.error?.code;

/** A world with the general-purpose account `shopfiles`. */
export function worldWithAccount(body: object = {}) {
  const world = worldWithGroup();
  world.put(ACCOUNT, { location: 'eastus', kind: 'StorageV2', sku: { name: 'Standard_LRS' }, ...body });
  return world;
}

/** One request to the account's blob service, with a token unless the headers bring their own authorization. */
export async function blobRequest(
  world: World,
  method: string,
  path: string,
  headers: Record<string, string> = {},
  body?: string,
) {
  const authorization = `Bearer ${world.simulator.tokens.issue({ aud: 'https://storage.azure.com' })}`;
  const sent = Object.entries({ authorization, ...headers }).filter(([, value]) => value !== '');
  const url = `${ORIGIN}/_hosts/shopfiles.blob.core.windows.net${path}`;
  const response = await world.simulator.fetch(new Request(url, { method, headers: sent, body }));
  return { status: response.status, code: response.headers.get('x-ms-error-code'), text: await response.text() };
}

export function putBlob(world: World, path: string, content = 'content') {
  return blobRequest(world, 'PUT', path, { 'x-ms-blob-type': 'BlockBlob' }, content);
}
