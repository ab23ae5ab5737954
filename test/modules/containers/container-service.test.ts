import { expect, test } from 'vitest';
import { worldWithGroup } from '../../support/world.ts';

const master = { count: 1, dns_prefix: 'masters', vm_size: 'Standard_D2_v2' };
const pool = { name: 'default', count: 2, dns_prefix: 'agents', vm_size: 'Standard_D2_v2' };
const swarm = {
  resource_group: 'rg',
  name: 'old',
  orchestration_platform: 'Swarm',
  master_profile: [master],
  linux_profile: [{ admin_username: 'deploy', ssh_key: 'ssh-rsa AAAA' }],
  agent_pool_profiles: [pool],
  diagnostics_profile: false,
};

test('the result has the profiles under state', async () => {
  const { state } = await worldWithGroup().run('azure_rm_acs', swarm);
  expect(state).toMatchObject({
    orchestrator_profile: { orchestrator_type: 'Swarm' },
    master_profile: { ...master, fqdn: 'masters.eastus.cloudapp.azure.com' },
    linux_profile: swarm.linux_profile[0],
    agent_pool_profiles: [{ ...pool, fqdn: 'agents.eastus.cloudapp.azure.com' }],
    diagnostics_profile: { vm_diagnostics: false },
    service_principal_profile: null,
  });
});

test('what cannot change gives a warning and stays', async () => {
  const world = worldWithGroup();
  await world.run('azure_rm_acs', swarm);
  const { changed, warnings } = await world.run('azure_rm_acs', {
    ...swarm,
    master_profile: [{ ...master, count: 3, vm_size: 'Standard_D3_v2' }],
    linux_profile: [{ admin_username: 'other', ssh_key: 'ssh-rsa BBBB' }],
  });
  expect(changed).toBe(false);
  expect(warnings.map((warning: string) => warning.split(' ')[0])).toEqual([
    'master_profile.count',
    'master_profile.vm_size',
    'linux_profile.admin_username',
    'linux_profile.ssh_key',
  ]);
});

test.each([
  [{ orchestration_platform: 'Kubernetes' }, 'needs a service_principal'],
  [{ agent_pool_profiles: [pool, { ...pool, name: 'more' }] }, 'agent_pool_profiles must have exactly one entry, got 2'],
  [{ master_profile: [] }, 'master_profile must have exactly one entry, got 0'],
])('refuses before any write: %j', async (args, message) => {
  const world = worldWithGroup();
  expect((await world.attempt('azure_rm_acs', { ...swarm, ...args })).msg).toContain(message);
  expect(world.writes).toEqual([]);
});
