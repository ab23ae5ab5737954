import { expect, test } from 'vitest';
import { GROUP, idOf, SUBSCRIPTION, worldWithGroup } from '../../support/world.ts';

const ID = idOf('Microsoft.ContainerRegistry/registries/shopimages');
const registry = (name: string, properties = {}) => ({ location: 'eastus', sku: { name }, properties });

test('a name is taken in all of Azure', async () => {
  const world = worldWithGroup();
  world.put(ID, registry('Basic'));
  world.put(`${GROUP}2`, { location: 'eastus' });
  expect(await world.call('PUT', ID.replace('/rg/', '/rg2/'), registry('Basic'))).toMatchObject({
    status: 409,
    body: { error: { code: 'RegistryNameAlreadyInUse' } },
  });
  const check = await world.call('POST', `${SUBSCRIPTION}/providers/Microsoft.ContainerRegistry/checkNameAvailability`, {
    name: 'SHOPimages',
  });
  expect(check.body).toMatchObject({ nameAvailable: false, reason: 'AlreadyExists' });
});

test('one password is renewed and the other stays', async () => {
  const world = worldWithGroup();
  world.put(ID, registry('Basic'));
  expect((await world.call('POST', `${ID}/listCredentials`)).status).toBe(400);
  world.put(ID, registry('Basic', { adminUserEnabled: true }));
  const before = (await world.call('POST', `${ID}/listCredentials`)).body.passwords;
  await world.call('POST', `${ID}/regenerateCredential`, { name: 'password2' });
  const after = (await world.call('POST', `${ID}/listCredentials`)).body.passwords;
  expect(after.map(({ value }: any, at: number) => value === before[at].value)).toEqual([true, false]);
});

test('network rules and replications belong to Premium', () => {
  const world = worldWithGroup();
  const replicate = () => world.put(`${ID}/replications/westus`, { location: 'westus' });
  expect(world.put(ID, registry('Standard')).properties.networkRuleSet).toBeUndefined();
  expect(replicate).toThrow('Premium');
  expect(world.put(ID, registry('Premium')).properties.networkRuleSet).toEqual({ defaultAction: 'Allow', ipRules: [] });
  expect(replicate().properties.regionEndpointEnabled).toBe(true);
  expect(() => world.put(ID, registry('Basic'))).toThrow('replications');
});

test("a webhook's address and a token's passwords come from actions only", async () => {
  const world = worldWithGroup();
  world.put(ID, registry('Basic'));
  const hook = world.put(`${ID}/webhooks/deploy`, {
    location: 'eastus',
    properties: { serviceUri: 'https://example.com', actions: ['push'] },
  });
  expect(hook.properties.serviceUri).toBeUndefined();
  expect((await world.call('POST', `${hook.id}/getCallbackConfig`)).body.serviceUri).toBe('https://example.com');
  const token = world.put(`${ID}/tokens/puller`, { properties: { scopeMapId: `${ID}/scopeMaps/_repositories_pull` } });
  const made = await world.call('POST', `${ID}/generateCredentials`, { tokenId: token.id, name: 'password1' });
  expect(made.body.passwords[0].value).toHaveLength(52);
  expect(world.get(token.id).properties.credentials.passwords).toEqual([
    { name: 'password1', creationTime: '2026-01-02T03:04:05.000Z' },
  ]);
});
