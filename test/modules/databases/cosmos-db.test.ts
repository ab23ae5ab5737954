import { expect, test } from 'vitest';
import { worldWithGroup } from '../../support/world.ts';

const account = { resource_group: 'rg', name: 'shop' };
const regions = (...names: string[]) => ({
  geo_rep_locations: names.map((name, failover_priority) => ({ name, failover_priority })),
});

async function worldWithAccount(args: object = {}) {
  const world = worldWithGroup();
  const attempt = (more: object) => world.attempt('azure_rm_cosmosdbaccount', { ...account, ...more });
  await attempt(args);
  world.newRun();
  const info = async (more = {}) => (await world.run('azure_rm_cosmosdbaccount_info', { ...account, ...more })).accounts[0];
  return { world, attempt, info };
}

test('a move adds the new region, fails over, and only then drops the old one', async () => {
  const { world, attempt, info } = await worldWithAccount(regions('eastus'));
  const { warnings } = await attempt({ ...regions('West US'), ip_rules: ['203.0.113.1'] });
  const sent = world.writes.map(({ body }) =>
    (body.failoverPolicies ?? body.properties.locations)?.map((each) => each.locationName),
  );
  expect(sent).toEqual([undefined, ['eastus', 'westus'], ['westus', 'eastus'], ['westus']]);
  expect(warnings).toEqual([expect.stringContaining('removing eastus'), expect.stringContaining('from eastus to westus')]);
  expect((await info()).write_locations).toMatchObject([{ name: 'westus', failover_priority: 0, id: 'shop-westus' }]);
});

test.each([
  [{ geo_rep_locations: [{ name: 'westus', failover_priority: 1 }] }, /counting from 0/],
  [{ enable_table: true }, /enable_table of shop cannot change/],
  [{ kind: 'mongo_db' }, /kind of shop cannot change/],
  [{ virtual_network_rules: [{ subnet: { subnet_name: 'apps' } }] }, /virtual_network_name and subnet_name/],
  [{ virtual_network_rules: [{}] }, /needs subnet/],
])('%j fails before any write', async (args, message) => {
  const { world, attempt } = await worldWithAccount();
  expect((await attempt({ ...args, tags: { a: 'b' } })).msg).toMatch(message);
  expect(world.writes).toEqual([]);
});

test('settings that Azure would drop are named, and change nothing', async () => {
  const { attempt } = await worldWithAccount();
  const { changed, warnings } = await attempt({ mongo_version: '4.2', consistency_policy: { max_staleness_prefix: 10 } });
  expect(changed).toBe(false);
  expect(warnings).toEqual([expect.stringContaining('mongo_version'), expect.stringContaining('bounded_staleness')]);
});

test('_info returns the settings, and only the keys asked for', async () => {
  const { info } = await worldWithAccount({ enable_gremlin: true, ip_range_filter: '203.0.113.1,203.0.113.2' });
  const found = await info({ retrieve_keys: 'readonly', retrieve_connection_strings: true });
  expect(found).toMatchObject({
    location: 'eastus',
    kind: 'global_document_db',
    enable_gremlin: true,
    enable_table: false,
    ip_rules: ['203.0.113.1', '203.0.113.2'],
    consistency_policy: { default_consistency_level: 'session' },
  });
  expect(found).not.toHaveProperty('primary_master_key');
  expect(found.connection_strings.connection_strings[2].connection_string).toContain(found.primary_readonly_master_key);
});
