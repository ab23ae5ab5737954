import { expect, test } from 'vitest';
import { idOf, worldWithGroup } from '../../support/world.ts';

const [PLAN, APP] = [idOf('Microsoft.Web/serverfarms/plan'), idOf('Microsoft.Web/sites/shop')];
const location = 'eastus';

function worldWithApp(sku = 'S1', siteConfig = {}) {
  const world = worldWithGroup();
  world.put(PLAN, { location, sku: { name: sku }, properties: { reserved: true } });
  world.put(APP, { location, properties: { serverFarmId: 'plan', siteConfig } });
  return world;
}

test.each([
  [{ name: 'p1V3' }, { name: 'P1v3', tier: 'PremiumV3', size: 'P1v3', family: 'Pv3', capacity: 1 }],
  [
    { name: 'F1', capacity: 1 },
    { name: 'F1', tier: 'Free', size: 'F1', family: 'F', capacity: 0 },
  ],
  [{ tier: 'Dynamic' }, { name: 'Y1', tier: 'Dynamic', size: 'Y1', family: 'Y', capacity: 0 }],
])('the size %j is completed', (sku, completed) => {
  expect(worldWithGroup().put(PLAN, { location, sku }).sku).toEqual(completed);
});

test("a site's configuration is split among its children, and outlives a PUT without it", async () => {
  const world = worldWithApp('S1', { linuxFxVersion: 'DOCKER|nginx', appSettings: [{ name: 'A', value: 'planted' }] });
  const site = world.put(APP, { location });
  expect(site).toMatchObject({ kind: 'app,linux,container', location: 'East US', properties: { serverFarmId: PLAN } });
  expect(JSON.stringify([site, world.get(`${APP}/config/web`)])).not.toContain('planted');
  expect((await world.call('POST', `${APP}/config/appsettings/list`)).body.properties).toEqual({ A: 'planted' });
});

test('a plan in use cannot be deleted, and goes with its last app', async () => {
  const world = worldWithApp();
  expect((await world.call('DELETE', PLAN)).status).toBe(409);
  await world.call('DELETE', APP);
  expect(world.get(PLAN)).toBeUndefined();
});

test('what a plan cannot hold is refused', async () => {
  const world = worldWithApp('F1');
  const code = async (id: string, body: object) => (await world.call('PUT', id, { location, ...body })).body.error?.code;
  expect(await code(`${APP}/slots/next`, {})).toBe('Conflict');
  expect(await code(`${APP}/config/web`, { properties: { alwaysOn: true } })).toBe('Conflict');
  expect(await code(`${APP}2`, { properties: { serverFarmId: `${PLAN}2` } })).toBe('NotFound');
});

test('a swap leaves slot settings where they are', async () => {
  const world = worldWithApp();
  world.put(`${APP}/slots/next`, { location });
  world.put(`${APP}/config/slotConfigNames`, { properties: { appSettingNames: ['STAGE'] } });
  world.put(`${APP}/config/appsettings`, { properties: { STAGE: 'live', BUILD: '1' } });
  world.put(`${APP}/slots/next/config/appsettings`, { properties: { STAGE: 'test', BUILD: '2' } });
  await world.call('POST', `${APP}/slotsswap`, { targetSlot: 'next' });
  expect((await world.call('POST', `${APP}/config/appsettings/list`)).body.properties).toEqual({ STAGE: 'live', BUILD: '2' });
});
