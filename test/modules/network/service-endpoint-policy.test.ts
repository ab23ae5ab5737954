import { expect, test } from 'vitest';
import { GROUP } from '../../support/world.ts';
import { tasksOf } from './support.ts';

test('a definition gains resources, and outlives an update of its policy', async () => {
  const { world, task } = await tasksOf('azure_rm_serviceendpointpolicydefinition', { service_endpoint_policy_name: 'policy' });
  const policy = { resource_group: 'rg', name: 'policy' };
  await world.run('azure_rm_serviceendpointpolicy', policy);
  await task({ service: 'Microsoft.Storage', service_resources: [GROUP] });
  const definition = { name: 'made', service: 'Microsoft.Storage', service_resources: [GROUP, `${GROUP}2`] };
  expect((await task({ service_resources: [`${GROUP}2`] })).serviceendpointpolicydefinition).toMatchObject({
    ...definition,
    service_endpoint_policy_name: 'policy',
  });
  const updated = await world.run('azure_rm_serviceendpointpolicy', { ...policy, tags: { team: 'web' } });
  expect(updated.serviceendpointpolicypolicy).toMatchObject({ ...policy, service_endpoint_policy_definitions: [definition] });
});
