import { expect, test } from 'vitest';
import { tasksOf } from './support.ts';

const start = () => tasksOf('azure_rm_publicipaddress');

test('an address is dynamic unless it is Standard', async () => {
  const { task } = await start();
  expect((await task()).state).toMatchObject({ public_ip_allocation_method: 'dynamic', ip_address: null, dns_settings: {} });
  const { state } = await task({ name: 'other', sku: 'standard' });
  expect(state).toMatchObject({ sku: 'Standard', public_ip_allocation_method: 'static', public_ip_address_version: 'ipv4' });
  expect((await task({ name: 'third', sku: 'Standard', allocation_method: 'Dynamic' })).msg).toContain('must be Static');
});

test('a DNS name comes and goes, and the address stays', async () => {
  const { task } = await start();
  const { state } = await task({ allocation_method: 'Static', domain_name: 'shop', zones: [1] });
  expect(state.dns_settings).toEqual({ domain_name_label: 'shop', fqdn: 'shop.eastus.cloudapp.azure.com', reverse_fqdn: null });
  const cleared = await task({ domain_name: '' });
  expect([cleared.state.dns_settings, cleared.state.ip_address, cleared.state.zones]).toEqual([{}, state.ip_address, ['1']]);
  expect((await task({ zones: [2] })).msg).toContain('zones of made cannot change');
});
