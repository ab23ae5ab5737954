import { expect, test } from 'vitest';
import { ACCOUNT, blobRequest, CONTAINERS, codeOf, putBlob, worldWithAccount } from './account.ts';

const SHARES = `${ACCOUNT}/fileServices/default/shares`;

test('a service keeps the settings that a write leaves out, and exists only where the kind has it', async () => {
  const world = worldWithAccount();
  const service = `${ACCOUNT}/blobServices/default`;
  await world.call('PUT', service, {
    properties: { isVersioningEnabled: true, deleteRetentionPolicy: { enabled: true, days: 3 } },
  });
  const { body } = await world.call('PUT', service, { properties: { deleteRetentionPolicy: { enabled: false } } });
  expect(body.properties).toEqual({
    isVersioningEnabled: true,
    cors: { corsRules: [] },
    deleteRetentionPolicy: { allowPermanentDelete: false, enabled: false },
  });
  const multichannel = { properties: { protocolSettings: { smb: { multichannel: { enabled: true } } } } };
  expect(codeOf(await world.call('PUT', `${ACCOUNT}/fileServices/default`, multichannel))).toBe('FeatureNotSupportedForAccount');
  const files = worldWithAccount({ kind: 'FileStorage', sku: { name: 'Premium_LRS' } });
  expect(codeOf(await files.call('GET', service))).toBe('FeatureNotSupportedForAccount');
});

test('a locked immutability policy can only be extended', async () => {
  const world = worldWithAccount();
  const policy = `${world.put(`${CONTAINERS}/audit`).id}/immutabilityPolicies/default`;
  const days = (count: number) => ({ properties: { immutabilityPeriodSinceCreationInDays: count } });
  expect((await world.call('GET', policy)).body.properties.state).toBe('Deleted');
  await world.call('PUT', policy, days(2));
  await world.call('POST', `${policy}/lock`);
  expect(codeOf(await world.call('DELETE', policy))).toBe('ContainerImmutabilityPolicyFailure');
  expect((await world.call('POST', `${policy}/extend`, days(1))).status).toBe(400);
  expect((await world.call('POST', `${policy}/extend`, days(5))).body).toMatchObject(days(5));
  await putBlob(world, '/audit/log');
  expect((await blobRequest(world, 'DELETE', '/audit/log')).code).toBe('BlobImmutableDueToPolicy');
});

test('a legal hold protects a container until its last tag is cleared', async () => {
  const world = worldWithAccount();
  const { id } = world.put(`${CONTAINERS}/audit`);
  await world.call('POST', `${id}/setLegalHold`, { tags: ['Case1', 'case2'] });
  expect((await world.call('POST', `${id}/clearLegalHold`, { tags: ['case1'] })).body).toEqual({
    hasLegalHold: true,
    tags: ['case2'],
  });
  expect((await world.call('DELETE', id)).status).toBe(409);
  await world.call('POST', `${id}/clearLegalHold`, { tags: ['case2'] });
  expect((await world.call('DELETE', id)).status).toBe(200);
  expect(codeOf(await world.call('GET', id))).toBe('ContainerNotFound');
});

test('a share with snapshots resists a plain delete, and comes back from soft delete', async () => {
  const world = worldWithAccount();
  await world.call('PUT', `${SHARES}/docs`, { properties: { shareQuota: 5 } });
  await world.call('PUT', `${SHARES}/docs?$expand=snapshots`, {});
  expect(codeOf(await world.call('DELETE', `${SHARES}/docs?$include=none`))).toBe('ShareHasSnapshots');
  await world.call('DELETE', `${SHARES}/docs`);
  expect((await world.call('GET', SHARES)).body.value).toEqual([]);
  const [deleted] = (await world.call('GET', `${SHARES}?$expand=deleted`)).body.value;
  await world.call('POST', `${SHARES}/docs/restore`, {
    deletedShareName: 'docs',
    deletedShareVersion: deleted.properties.version,
  });
  expect(world.get(`${SHARES}/docs`).properties).toMatchObject({ shareQuota: 5, accessTier: 'TransactionOptimized' });
});

test('a provisioned share gets its performance from its size', () => {
  const world = worldWithAccount({ kind: 'FileStorage', sku: { name: 'StandardV2_LRS' } });
  expect(world.put(`${SHARES}/docs`).properties).toMatchObject({
    shareQuota: 32,
    provisionedIops: 1007,
    provisionedBandwidthMibps: 61,
    maxBurstCreditsForIops: 14_374_800,
  });
});

test('only the destination may leave a replication policy to be named', async () => {
  const world = worldWithAccount();
  const put = (sourceAccount: string, destinationAccount: string) =>
    world.call('PUT', `${ACCOUNT}/objectReplicationPolicies/default`, {
      properties: { sourceAccount, destinationAccount, rules: [{}] },
    });
  expect(codeOf(await put('shopfiles', 'other'))).toBe('InvalidRequestPropertyValue');
  const { name, properties } = (await put('other', ACCOUNT)).body;
  expect(name).toMatch(/^[\da-f-]{36}$/);
  expect(properties).toMatchObject({ policyId: name, rules: [{ ruleId: expect.any(String) }] });
});

test('policies, scopes and users get what Azure adds', async () => {
  const world = worldWithAccount();
  const policy = { properties: { policy: { rules: [{ name: 'old' }] } } };
  expect(world.put(`${ACCOUNT}/managementPolicies/default`, policy).name).toBe('DefaultManagementPolicy');
  expect(codeOf(await world.call('GET', `${ACCOUNT}/inventoryPolicies/default`))).toBe('BlobInventoryPolicyNotFound');
  expect(world.put(`${ACCOUNT}/encryptionScopes/own`).properties).toMatchObject({
    source: 'Microsoft.Storage',
    state: 'Enabled',
  });
  const sshAuthorizedKeys = [{ key: 'ssh-rsa AAAA' }];
  const user = world.put(`${ACCOUNT}/localUsers/uploader`, { properties: { sshAuthorizedKeys } });
  expect([user.properties.hasSshKey, user.properties.sshAuthorizedKeys]).toEqual([true, undefined]);
  expect((await world.call('POST', `${user.id}/listKeys`)).body).toEqual({ sshAuthorizedKeys });
});
