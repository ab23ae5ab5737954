import { expect, test } from 'vitest';
import { machine } from '../../contract/compute/machines.ts';
import { network, prepare } from '../../contract/suite/fixture.ts';
import { idOf, type World } from '../../support/world.ts';

const VAULT = idOf('Microsoft.RecoveryServices/vaults/safe');
const vault = { resource_group: 'rg', name: 'safe', location: 'eastus' };
const inVault = { resource_group: 'rg', vault_name: 'safe' };
const web = {
  resource_group: 'rg',
  recovery_vault_name: 'safe',
  resource_id: idOf('Microsoft.Compute/virtualMachines/web'),
  backup_policy_id: `${VAULT}/backupPolicies/DefaultPolicy`,
};

const start = (...more: [string, object][]) => prepare('', { address: {}, given: [network, machine('web'), ...more] });
const protectedWorld = () => start(['azure_rm_recoveryservicesvault', vault], ['azure_rm_backupazurevm', web]);
const item = async (world: World, args: object) => (await world.run('azure_rm_backupazurevm', { ...web, ...args })).response;

test('a machine is backed up, stopped and resumed, and keeps its backups', async () => {
  const world = await protectedWorld();
  const backedUp = await item(world, { state: 'backup', recovery_point_expiry_time: '2030-01-31 05:00:00+02:00' });
  expect(world.writes[0]?.body.properties.recoveryPointExpiryTimeInUTC).toBe('2030-01-31T03:00:00.000Z');
  expect(backedUp).toMatchObject({ name: 'VM;iaasvmcontainerv2;rg;web', msg: expect.stringContaining('triggered') });
  expect((await item(world, { state: 'stop' })).properties).toMatchObject({ protectionState: 'ProtectionStopped', policyId: '' });
  expect((await item(world, {})).properties).toMatchObject({ protectionState: 'Protected', policyName: 'DefaultPolicy' });
});

test('protecting a machine undeletes its soft-deleted backups first', async () => {
  const world = await protectedWorld();
  expect((await item(world, { state: 'delete' })).properties.isScheduledForDeferredDelete).toBe(true);
  world.newRun();
  expect((await item(world, {})).properties).not.toHaveProperty('isScheduledForDeferredDelete');
  expect(world.writes.map(({ body }) => body.properties.isRehydrate)).toEqual([true, undefined]);
});

test('a new policy leaves the excluded disks excluded', async () => {
  const world = await protectedWorld();
  const extendedProperties = { diskExclusionProperties: { diskLunList: [1], isInclusionList: false } };
  world.put((await item(world, {})).id, { properties: { policyId: web.backup_policy_id, extendedProperties } });
  await item(world, { backup_policy_id: `${VAULT}/backupPolicies/EnhancedPolicy` });
  expect(world.writes[0]?.body.properties.extendedProperties).toEqual(extendedProperties);
});

test.each([true, false])('a whole life gives the same answers when check is %s', async (check) => {
  const world = await start();
  const run = (module: string, args: object) => world.run(`azure_rm_${module}`, args, { check });
  expect((await run('recoveryservicesvault', vault)).response).toMatchObject({ id: VAULT, sku: { name: 'Standard' } });
  const config = await run('recoveryservicesvaultconfig', { ...inVault, properties: { soft_delete_feature_state: 'Disabled' } });
  expect(config.properties).toEqual({
    enhanced_security_state: 'Enabled',
    soft_delete_feature_state: 'Disabled',
    soft_delete_retention_period_in_days: 14,
    is_soft_delete_feature_state_editable: true,
  });
  const { id } = await run('backuppolicy_info', { ...inVault, name: 'DefaultPolicy' });
  expect((await run('backupazurevm', { ...web, backup_policy_id: id })).response.properties.protectionState).toBe('IRPending');
  expect((await run('backupazurevm', { ...web, state: 'backup' })).changed).toBe(true);
  expect(await run('backupazurevm', { ...web, state: 'delete' })).toMatchObject({ changed: true, response: null });
  expect(await run('recoveryservicesvault', { ...vault, state: 'absent' })).toMatchObject({ changed: true, response: null });
  expect(world.writes.length === 0).toBe(check);
});

test.each([
  [{ resource_id: idOf('Microsoft.Compute/disks/web') }, 'resource_id must be the id of a Microsoft.Compute/virtualMachines'],
  [{ resource_id: `${web.resource_id}2` }, 'web2'],
  [{ resource_id: `${web.resource_id}2`, state: 'stop' }, 'web2 has no backups in safe'],
  [{ resource_id: `${web.resource_id}2`, state: 'backup' }, 'Use state: create first'],
  [{ backup_policy_id: `${VAULT}2/backupPolicies/DefaultPolicy` }, 'must be a policy of the vault safe'],
  [{ state: 'backup', recovery_point_expiry_time: '2030-02-30' }, 'recovery_point_expiry_time must be a time'],
])('%j is refused before any write', async (args, message) => {
  const world = await protectedWorld();
  expect((await world.attempt('azure_rm_backupazurevm', { ...web, ...args })).msg).toContain(message);
  expect(world.writes).toEqual([]);
});

test('the configuration refuses a missing vault, a short retention and an end to AlwaysON', async () => {
  const world = await start();
  const set = (properties: object) => world.attempt('azure_rm_recoveryservicesvaultconfig', { ...inVault, properties });
  expect((await set({})).msg).toContain('The vault safe does not exist');
  await world.run('azure_rm_recoveryservicesvault', vault);
  expect((await set({ soft_delete_retention_period_in_days: 7 })).msg).toContain('from 14 to 180');
  await set({ soft_delete_feature_state: 'AlwaysON' });
  expect((await set({ soft_delete_feature_state: 'Enabled' })).msg).toContain('soft_delete_feature_state of safe is AlwaysON');
});

test('vaults are listed under value, by their tags', async () => {
  const world = await start(
    ['azure_rm_recoveryservicesvault', { ...vault, tags: { tier: 'gold' } }],
    ['azure_rm_recoveryservicesvault', { ...vault, name: 'other' }],
  );
  const { response } = await world.run('azure_rm_recoveryservicesvault_info', { resource_group: 'rg', tags: { tier: 'gold' } });
  expect(response.value.map(({ name }: any) => name)).toEqual(['safe']);
});
