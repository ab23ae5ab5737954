import { expect, test } from 'vitest';
import { idOf } from '../../support/world.ts';
import { tasksOf } from './support.ts';

test('another location only warns, and a missing name fails the info module', async () => {
  const { world, task } = await tasksOf('azure_rm_applicationsecuritygroup');
  const id = idOf('Microsoft.Network/applicationSecurityGroups/made');
  await task();
  expect(await task({ location: 'westus' })).toMatchObject({
    id,
    changed: false,
    warnings: [expect.stringContaining('location')],
  });
  const find = (name: string) => world.attempt('azure_rm_applicationsecuritygroup_info', { resource_group: 'rg', name });
  expect((await find('made')).applicationsecuritygroups).toEqual([
    { id, name: 'made', location: 'eastus', tags: null, provisioning_state: 'Succeeded' },
  ]);
  expect((await find('missing')).msg).toMatch(/does not exist/);
});
