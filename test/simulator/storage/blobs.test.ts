import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import type { World } from '../../support/world.ts';
import { ACCOUNT, blobRequest, CONTAINERS, putBlob, worldWithAccount } from './account.ts';

/** Signs a listing of containers, with the string spelled out by the rules in Microsoft's documentation. */
async function signedListing(world: World, date = new Date().toUTCString()) {
  const { value } = (await world.call('POST', `${ACCOUNT}/listKeys`)).body.keys[1];
  const text = `GET\n\n\n\n\n\n\n\n\n\n\n\nx-ms-date:${date}\nx-ms-version:2015-02-21\n/shopfiles/\ncomp:list\ntimeout:20`;
  const signature = createHmac('sha256', Buffer.from(value, 'base64')).update(text).digest('base64');
  const headers = { 'x-ms-version': '2015-02-21', 'x-ms-date': date, authorization: `SharedKey shopfiles:${signature}` };
  return (path = '/?timeout=20&comp=list') => blobRequest(world, 'GET', path, headers);
}

test('a shared key signs one request, for a while, until it is regenerated', async () => {
  const world = worldWithAccount();
  const send = await signedListing(world);
  expect((await send()).status).toBe(200);
  expect((await send('/?timeout=21&comp=list')).code).toBe('AuthenticationFailed');
  expect((await (await signedListing(world, 'Fri, 26 Jun 2015 23:39:12 GMT'))()).code).toBe('AuthenticationFailed');
  await world.call('POST', `${ACCOUNT}/regenerateKey`, { keyName: 'key2' });
  expect((await send()).code).toBe('AuthenticationFailed');
});

test.each([
  [{ allowSharedKeyAccess: false }, 'KeyBasedAuthenticationNotPermitted'],
  [{ publicNetworkAccess: 'Disabled' }, 'AuthorizationFailure'],
  [{ networkAcls: { defaultAction: 'Deny' } }, 'AuthorizationFailure'],
  [{ networkAcls: { defaultAction: 'Deny', ipRules: [{ value: '203.0.113.7' }] } }, null],
])('an account with %j answers %s', async (properties, code) => {
  expect((await (await signedListing(worldWithAccount({ properties })))()).code).toBe(code);
});

test('a token must be for storage, and only a public container needs none', async () => {
  const world = worldWithAccount({ properties: { allowBlobPublicAccess: true } });
  const forVaults = { authorization: `Bearer ${world.simulator.tokens.issue({ aud: 'https://vault.azure.net' })}` };
  expect((await blobRequest(world, 'GET', '/?comp=list', forVaults)).code).toBe('InvalidAuthenticationInfo');
  world.put(`${CONTAINERS}/open`, { properties: { publicAccess: 'Blob' } });
  await putBlob(world, '/open/page');
  const anonymous = (method: string, path: string) => blobRequest(world, method, path, { authorization: '' });
  expect((await anonymous('GET', '/open/page')).text).toBe('content');
  expect((await anonymous('GET', '/open?restype=container&comp=list')).status).toBe(401);
  expect((await anonymous('DELETE', '/open/page')).status).toBe(401);
});

test('containers are the same through both APIs, and hold blobs', async () => {
  const world = worldWithAccount();
  expect((await putBlob(world, '/files/a')).code).toBe('ContainerNotFound');
  await blobRequest(world, 'PUT', '/files?restype=container', { 'x-ms-meta-team': 'shop' });
  expect(world.get(`${CONTAINERS}/files`).properties.metadata).toEqual({ team: 'shop' });
  await putBlob(world, '/files/a%20%26/b', 'héllo');
  expect((await blobRequest(world, 'GET', '/files/a%20%26/b')).text).toBe('héllo');
  expect((await blobRequest(world, 'GET', '/files?restype=container&comp=list')).text).toContain('<Name>a &amp;/b</Name>');
  expect((await blobRequest(world, 'PUT', '/files/a?comp=lease')).code).toBe('NotSimulated');
  expect((await blobRequest(world, 'DELETE', '/files/a%20%26/b')).status).toBe(202);
  expect((await blobRequest(world, 'DELETE', '/files/a%20%26/b')).code).toBe('BlobNotFound');
});

test('service properties are the same through both APIs, and a write keeps what it leaves out', async () => {
  const world = worldWithAccount();
  const path = '/?restype=service&comp=properties';
  const set = (xml: string) => blobRequest(world, 'PUT', path, {}, `<StorageServiceProperties>${xml}</StorageServiceProperties>`);
  const rule = '<AllowedOrigins>*</AllowedOrigins><AllowedMethods>GET,PUT</AllowedMethods><MaxAgeInSeconds>5</MaxAgeInSeconds>';
  await set(`<Cors><CorsRule>${rule}</CorsRule></Cors>`);
  await set('<StaticWebsite><Enabled>true</Enabled></StaticWebsite>');
  expect(world.get(`${ACCOUNT}/blobServices/default`).properties.cors.corsRules).toEqual([
    { allowedOrigins: ['*'], allowedMethods: ['GET', 'PUT'], maxAgeInSeconds: 5 },
  ]);
  expect((await blobRequest(world, 'GET', path)).text).toContain(rule);
  expect(world.get(`${CONTAINERS}/$web`).name).toBe('$web');
  expect((await set('<Cors>')).code).toBe('InvalidXmlDocument');
});
