import { expect, test } from 'vitest';
import { tasksOf } from './support.ts';

test("a plan takes its group's location and merges tags, and asking for a missing one fails", async () => {
  const { world, task } = await tasksOf('azure_rm_ddosprotectionplan');
  await task({ tags: { team: 'web' } });
  expect((await task({ tags: { stage: 'test' } })).state).toMatchObject({
    location: 'eastus',
    tags: { team: 'web', stage: 'test' },
    virtual_networks: null,
  });
  expect((await task({ state: 'absent' })).state.status).toBe('Deleted');
  expect((await world.attempt('azure_rm_ddosprotectionplan_info', { resource_group: 'rg', name: 'made' })).msg).toMatch(
    /does not exist/,
  );
});
