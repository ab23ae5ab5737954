import { expect, test } from 'vitest';
import { idOf } from '../../support/world.ts';
import { tasksOf } from './support.ts';

const rule = { name: 'http', frontend_ip_configuration: 'in', backend_address_pool: 'web', probe: 'alive', frontend_port: 80 };
const whole = {
  frontend_ip_configurations: [{ name: 'in', subnet: idOf('Microsoft.Network/virtualNetworks/net/subnets/apps') }],
  backend_address_pools: [{ name: 'web' }, { name: 'spare' }],
  probes: [{ name: 'alive', port: 80, protocol: 'Http', request_path: '/up' }],
  load_balancing_rules: [rule],
};

async function start() {
  const { world, task } = await tasksOf('azure_rm_loadbalancer');
  return { world, task, made: await task(whole) };
}

test('the state is the resource in snake_case, and null after a delete', async () => {
  const { task, made } = await start();
  expect(made.state.frontend_ip_configurations[0].private_ip_address).toBe('10.1.0.4');
  expect(made.state.load_balancing_rules[0]).toMatchObject({ protocol: 'Tcp', backend_port: 80, enable_floating_ip: false });
  expect((await task({ state: 'absent' })).state).toBeNull();
});

test('a rule moves to another pool under both of the properties that name it', async () => {
  const { task, made } = await start();
  const { state } = await task({ load_balancing_rules: [{ ...rule, backend_address_pool: 'spare' }] });
  const spare = { id: made.state.backend_address_pools[1].id };
  expect(state.load_balancing_rules[0]).toMatchObject({ backend_address_pool: spare, backend_address_pools: [spare] });
});

test('a probe that becomes Tcp loses its path', async () => {
  const { task } = await start();
  const { state } = await task({ probes: [{ name: 'alive', port: 80, protocol: 'Tcp' }] });
  expect(state.probes[0]).not.toHaveProperty('request_path');
});

test('a dry run refuses to remove a probe that a rule uses', async () => {
  const { task } = await start();
  expect((await task({ probes: [] }, { check: true })).msg).toContain('The rule http uses probes/alive');
});

test('the old options make a balancer with the names that old playbooks use', async () => {
  const { world, task } = await tasksOf('azure_rm_loadbalancer');
  await world.run('azure_rm_publicipaddress', { resource_group: 'rg', name: 'front' });
  const { state } = await task({ public_ip: 'front', probe_port: 80, protocol: 'Tcp', frontend_port: 80, backend_port: 8080 });
  const lists = [state.frontend_ip_configurations, state.backend_address_pools, state.probes, state.load_balancing_rules];
  expect(lists.flat().map(({ name }) => name)).toEqual(['frontendip0', 'backendaddrp0', 'prob0', 'lbr']);
  expect((await task({ probe_port: 80, probes: [] })).msg).toContain('probes cannot be combined');
});
