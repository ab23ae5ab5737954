import { expect, test } from 'vitest';
import { GROUP, idOf, SUBSCRIPTION, worldWithGroup } from '../../support/world.ts';
import { ACCOUNT, CONTAINERS, codeOf, worldWithAccount } from './account.ts';

const plain = { location: 'eastus', kind: 'StorageV2', sku: { name: 'Standard_LRS' } };

test('a name is valid, and unique across groups and subscriptions', async () => {
  const world = worldWithAccount();
  const elsewhere = async (group: string) => {
    world.put(group, { location: 'eastus' });
    return codeOf(await world.call('PUT', `${group}/providers/Microsoft.Storage/storageAccounts/shopfiles`, plain));
  };
  expect(await elsewhere(`${GROUP}2`)).toBe('StorageAccountInAnotherResourceGroup');
  expect(await elsewhere('/subscriptions/other/resourceGroups/rg')).toBe('StorageAccountAlreadyTaken');
  expect(codeOf(await world.call('PUT', idOf('Microsoft.Storage/storageAccounts/Shop'), plain))).toBe('AccountNameInvalid');
  const check = async (name: string) =>
    (await world.call('POST', `${SUBSCRIPTION}/providers/Microsoft.Storage/checkNameAvailability`, { name })).body;
  expect(await check('shopfiles')).toMatchObject({ nameAvailable: false, reason: 'AlreadyExists' });
  expect(await check('a')).toMatchObject({ nameAvailable: false, reason: 'AccountNameInvalid' });
  expect(await check('another')).toEqual({ nameAvailable: true });
});

test.each([
  ['Storage', 'Standard_LRS', 'blob queue table file'],
  ['StorageV2', 'Standard_LRS', 'dfs web blob queue table file'],
  ['StorageV2', 'Premium_LRS', 'web blob'],
  ['FileStorage', 'Premium_LRS', 'file'],
])('a %s account of type %s has the endpoints %s', (kind, name, services) => {
  expect(Object.keys(worldWithAccount({ kind, sku: { name } }).get(ACCOUNT).properties.primaryEndpoints).join(' ')).toBe(
    services,
  );
});

test.each([
  [{ sku: { name: 'Standard_ZRS' } }, 'StorageAccountTypeConversionNotAllowed'],
  [{ sku: { name: 'Premium_LRS' } }, 'StorageAccountTypeConversionNotAllowed'],
  [{ kind: 'BlobStorage' }, 'AccountPropertyCannotBeUpdated'],
  [{ properties: { isHnsEnabled: true } }, 'AccountPropertyCannotBeUpdated'],
  [{ properties: { keyPolicy: { keyExpirationPeriodInDays: -1 } } }, 'InvalidValuesForRequestParameters'],
  [{ properties: { networkAcls: { ipRules: [{ value: '10.0.0.1' }] } } }, 'InvalidValuesForRequestParameters'],
  [{ properties: { networkAcls: { ipRules: [{ value: '9.9.9.9/32' }] } } }, 'InvalidValuesForRequestParameters'],
  [
    { properties: { networkAcls: { virtualNetworkRules: [{ id: idOf('Microsoft.Network/virtualNetworks/a/subnets/b') }] } } },
    'NetworkAclsValidationFailure',
  ],
  [{ properties: { customDomain: { name: 'files.shop.example' } } }, 'StorageDomainNameCouldNotVerify'],
])('the update %j is refused', async (patch, code) => {
  expect(codeOf(await worldWithAccount().call('PATCH', ACCOUNT, patch))).toBe(code);
});

test('keys wait for the account, and one is regenerated at a time', async () => {
  const slow = worldWithGroup({ operationTimeMs: 3_600_000 });
  expect((await slow.call('PUT', ACCOUNT, plain)).status).toBe(202);
  expect(codeOf(await slow.call('POST', `${ACCOUNT}/listKeys`))).toBe('StorageAccountIsNotProvisioned');

  const world = worldWithAccount();
  const [one, two] = (await world.call('POST', `${ACCOUNT}/listKeys`)).body.keys;
  const [sameOne, newTwo] = (await world.call('POST', `${ACCOUNT}/regenerateKey`, { keyName: 'key2' })).body.keys;
  expect(Buffer.from(one.value, 'base64')).toHaveLength(64);
  expect(sameOne.value).toBe(one.value);
  expect(newTwo.value).not.toBe(two.value);
});

test.each([
  ['', 'Standard_LRS', undefined],
  ['?failoverType=Planned', 'Standard_RAGRS', 'eastus'],
])('failover%s leaves the type %s', async (query, sku, secondary) => {
  const world = worldWithAccount({ sku: { name: 'Standard_RAGRS' } });
  await world.call('POST', `${ACCOUNT}/failover${query}`);
  expect(world.get(ACCOUNT).properties.failoverInProgress).toBe(true);
  const { body } = await world.call('GET', ACCOUNT);
  expect([body.sku.name, body.location, body.properties.primaryLocation]).toEqual([sku, 'eastus', 'westus']);
  expect(body.properties.secondaryLocation).toBe(secondary);
});

test('an account takes all that is in it along', async () => {
  const world = worldWithAccount();
  world.put(`${CONTAINERS}/files`);
  world.put(`${ACCOUNT}/fileServices/default/shares/docs`);
  await world.call('DELETE', ACCOUNT);
  expect(world.cloud.store.all().map(({ id }) => id)).toEqual([GROUP]);
});

test("a private endpoint's connection shows on the account, and is answered there", async () => {
  const world = worldWithAccount();
  const id = idOf('Microsoft.Network/privateEndpoints/link');
  const asked = { privateLinkServiceId: ACCOUNT, privateLinkServiceConnectionState: { status: 'Pending' } };
  const body = {
    id,
    properties: {
      manualPrivateLinkServiceConnections: [
        { id: `${id}/manualPrivateLinkServiceConnections/to`, name: 'to', properties: asked },
      ],
    },
  };
  world.cloud.store.save({ id, type: 'Microsoft.Network/privateEndpoints', body, internal: {} });
  const [connection] = world.get(ACCOUNT).properties.privateEndpointConnections;
  expect(connection.properties).toMatchObject({
    privateEndpoint: { id },
    privateLinkServiceConnectionState: { status: 'Pending' },
  });
  const answer = { properties: { privateLinkServiceConnectionState: { status: 'Approved' } } };
  expect((await world.call('PUT', connection.id, answer)).body).toMatchObject(answer);
  await world.call('DELETE', connection.id);
  expect(world.get(ACCOUNT).properties.privateEndpointConnections).toEqual([]);
});
