import { expect, test } from 'vitest';
import { tasksOf } from './support.ts';

test('the list of addresses is replaced when given and kept when omitted', async () => {
  const { task } = await tasksOf('azure_rm_ipgroup');
  await task({ ip_addresses: ['10.0.0.0/24'] });
  await task({ ip_addresses: ['10.0.1.4 - 10.0.1.9', '10.0.2.4'] });
  expect((await task({ tags: { team: 'web' } })).state.ip_addresses).toEqual(['10.0.1.4-10.0.1.9', '10.0.2.4']);
  expect((await task({ state: 'absent' })).state).toBe('Deleted');
});

test.each(['10.0.0', '10.0.0.0/33', '10.0.0.1-', '10.0.0.1-10.0.0.2-10.0.0.3'])(
  '%s is refused before any write',
  async (entry) => {
    const { world, task } = await tasksOf('azure_rm_ipgroup');
    expect((await task({ ip_addresses: [entry] })).msg).toContain(`got: ${entry}`);
    expect(world.writes).toEqual([]);
  },
);
