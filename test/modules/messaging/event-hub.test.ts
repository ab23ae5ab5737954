import { expect, test } from 'vitest';
import { idOf, worldWithGroup } from '../../support/world.ts';

const EVENTS = idOf('Microsoft.EventHub/namespaces/shop-events');
const namespace = { resource_group: 'rg', namespace_name: 'shop-events' };
const hub = { ...namespace, name: 'clicks' };

async function worldWithHub(sku: string) {
  const world = worldWithGroup();
  await world.run('azure_rm_eventhub', { ...namespace, sku });
  await world.run('azure_rm_eventhub', { ...hub, partition_count: 2 });
  return world;
}

test('retention changes in days and in hours together', async () => {
  const world = await worldWithHub('Standard');
  const { state } = await world.run('azure_rm_eventhub', { ...hub, message_retention_in_days: 3 });
  expect(state).toMatchObject({ message_retention_in_days: 3, partition_ids: ['0', '1'] });
  expect(world.get(`${EVENTS}/eventhubs/clicks`).properties.retentionDescription.retentionTimeInHours).toBe(72);
});

test('a Basic namespace holds retention to a day, with a warning', async () => {
  const result = await (await worldWithHub('Basic')).run('azure_rm_eventhub', { ...hub, message_retention_in_days: 3 });
  expect(result).toMatchObject({ changed: false, warnings: [expect.stringContaining('held to 1')] });
});

test('a task on a hub leaves the namespace alone, and says so', async () => {
  const result = await (await worldWithHub('Standard')).run('azure_rm_eventhub', { ...hub, tags: { team: 'shop' } });
  expect(result).toMatchObject({ changed: false, warnings: [expect.stringContaining('belong to the namespace')] });
});

test('the partitions of a Standard hub are fixed', async () => {
  const { msg } = await (await worldWithHub('Standard')).attempt('azure_rm_eventhub', { ...hub, partition_count: 4 });
  expect(msg).toContain('cannot change from 2 to 4');
});

test('deleting a hub keeps its namespace', async () => {
  const world = await worldWithHub('Basic');
  expect((await world.run('azure_rm_eventhub', { ...hub, state: 'absent' })).state.status).toBe('Deleted');
  expect((await world.run('azure_rm_eventhub_info', { resource_group: 'rg' })).namespaces).toMatchObject([
    { name: 'shop-events', sku: 'Basic' },
  ]);
});
