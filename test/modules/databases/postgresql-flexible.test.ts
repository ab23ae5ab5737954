import { expect, test } from 'vitest';
import { idOf, worldWithGroup } from '../../support/world.ts';

const MODULE = 'azure_rm_postgresqlflexibleserver';
const SERVER = idOf('Microsoft.DBforPostgreSQL/flexibleServers/shop');
const server = { resource_group: 'rg', name: 'shop' };
const sku = { name: 'Standard_B1ms', tier: 'Burstable' };

async function worldWithServer(args: object = {}) {
  const world = worldWithGroup();
  const admin = { administrator_login: 'keeper', administrator_login_password: 'first-Password1' };
  const { state } = await world.run(MODULE, {
    ...server,
    ...admin,
    sku,
    version: '16',
    storage: { storage_size_gb: 128 },
    ...args,
  });
  world.newRun();
  return { world, state };
}

test('a new server is described', async () => {
  const { state } = await worldWithServer({ maintenance_window: { custom_window: 'Enabled', day_of_week: 3 } });
  expect(state).toMatchObject({
    fully_qualified_domain_name: 'shop.postgres.database.azure.com',
    storage: { storage_size_gb: 128 },
    maintenance_window: { custom_window: 'Enabled', day_of_week: 3, start_hour: 0 },
    identity: { type: 'None' },
    cluster: { cluster_size: null },
  });
});

test('a larger disk is not sent with the tier of the old one', async () => {
  const { world } = await worldWithServer();
  await world.run(MODULE, { ...server, storage: { storage_size_gb: 256 } });
  expect(world.writes.map(({ body }) => body)).toEqual([
    { properties: { storage: { storageSizeGB: 256, autoGrow: 'Disabled' } } },
  ]);
  expect(world.get(SERVER).properties.storage).toMatchObject({ tier: 'P15', iops: 1100 });
});

test.each(['is_start', 'is_restart'])('%s starts a stopped server before it is updated', async (option) => {
  const { world } = await worldWithServer({ is_stop: true });
  expect(world.get(SERVER).properties.state).toBe('Stopped');
  await world.run(MODULE, { ...server, [option]: true, backup: { backup_retention_days: 9 } });
  expect(world.get(SERVER).properties).toMatchObject({ state: 'Ready', backup: { backupRetentionDays: 9 } });
});

test.each([
  [{ storage: { storage_size_gb: 64 } }, /cannot go down from 128 to 64/],
  [{ version: '15' }, /cannot go down from 16 to 15/],
  [{ is_stop: true, is_start: true }, /cannot go with/],
  [{ name: 'other', sku }, /needs administrator_login/],
  [{ name: 'other', create_mode: 'PointInTimeRestore' }, /needs source_server_resource_id/],
])('%j fails before any write', async (args, message) => {
  const { world } = await worldWithServer();
  expect((await world.attempt(MODULE, { ...server, ...args })).msg).toMatch(message);
  expect(world.writes).toEqual([]);
});

test("a database takes Azure's spelling of its character set", async () => {
  const { world } = await worldWithServer();
  const orders = { resource_group: 'rg', server_name: 'shop', name: 'orders', charset: 'utf8' };
  expect((await world.run('azure_rm_postgresqlflexibledatabase', orders)).database).toMatchObject({
    charset: 'UTF8',
    collation: 'en_US.utf8',
  });
  expect((await world.run('azure_rm_postgresqlflexibledatabase', orders)).changed).toBe(false);
});

test('a parameter that was patched is shown as overridden', async () => {
  const { world } = await worldWithServer();
  await world.call('PATCH', `${SERVER}/configurations/lock_timeout`, { properties: { value: '2000' } });
  const parameter = { resource_group: 'rg', server_name: 'shop', name: 'lock_timeout' };
  expect((await world.run('azure_rm_postgresqlflexibleconfiguration_info', parameter)).settings).toMatchObject([
    { ...parameter, value: '2000', source: 'user-override' },
  ]);
});
