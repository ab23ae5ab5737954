import { expect, test } from 'vitest';
import { idOf, type World, worldWithGroup } from '../../support/world.ts';

const MODULE = 'azure_rm_containerinstance';
const ID = idOf('Microsoft.ContainerInstance/containerGroups/web');
const web = { name: 'web', image: 'nginx', ports: [80] };
const task = (container = {}, more = {}) => ({
  resource_group: 'rg',
  name: 'web',
  ip_address: 'public',
  containers: [{ ...web, ...container }],
  ...more,
});
const token = (value: string) => ({ environment_variables: [{ name: 'TOKEN', value, is_secure: true }] });
const calls = (world: World) => world.writes.map(({ method, path }) => `${method} ${path.split('/').at(-1)}`);
const storedVariables = (world: World) => (world.cloud.find(ID) as any).properties.containers[0].properties.environmentVariables;

async function running(container = {}, more = {}) {
  const world = worldWithGroup();
  await world.run(MODULE, task(container, more));
  world.newRun();
  return world;
}

test('a new image and port are applied in place, at the same address', async () => {
  const world = await running();
  const { ip } = world.get(ID).properties.ipAddress;
  expect((await world.run(MODULE, task({ image: 'nginx:2', ports: [443] }))).ip_address).toBe(ip);
  expect(calls(world)).toEqual(['PUT web']);
  const { containerinstances } = await world.run(`${MODULE}_info`, { resource_group: 'rg' });
  expect(containerinstances).toMatchObject([
    { ip_address: ip, ports: [443], os_type: 'Linux', containers: [{ image: 'nginx:2', cpu: 1, memory: 1.5 }] },
  ]);
});

test('an update that would lose a secret names it, and tags need none', async () => {
  const world = await running(token('first-token'));
  expect((await world.attempt(MODULE, task({ image: 'nginx:2' }))).msg).toContain('containers[web].environment_variables[TOKEN]');
  await world.run(MODULE, task({}, { tags: { team: 'web' } }));
  expect(calls(world)).toEqual(['PATCH web']);
  expect(storedVariables(world)).toEqual([{ name: 'TOKEN', secureValue: 'first-token' }]);
});

test('force_update sends new secrets and restarts, and never deletes', async () => {
  const world = await running(token('first-token'));
  await world.run(MODULE, task(token('second-token'), { force_update: true }));
  expect(storedVariables(world)[0].secureValue).toBe('second-token');
  const { msg } = await world.attempt(MODULE, task({ memory: 4 }, { force_update: true }));
  expect(msg).toContain('containers[web].memory of web cannot change in place');
  expect(calls(world)).toEqual(['PUT web', 'POST restart']);
});

test('a stopped group stays stopped through an update', async () => {
  const world = await running();
  await world.call('POST', `${ID}/stop`);
  await world.run(MODULE, task({ image: 'nginx:2' }));
  expect(world.get(ID).properties.instanceView.state).toBe('Stopped');
});

test('variables that differ only in case are two', async () => {
  const environment_variables = ['http_proxy', 'HTTP_PROXY'].map((name) => ({ name, value: 'proxy' }));
  expect(storedVariables(await running({ environment_variables }))).toEqual(environment_variables);
});

test('a volume can become one of another kind', async () => {
  const world = await running({}, { volumes: [{ name: 'data', empty_dir: {} }] });
  await world.run(MODULE, task({}, { volumes: [{ name: 'data', secret: { key: 'c2VjcmV0' } }] }));
  expect(world.writes[0]?.body.properties.volumes).toEqual([{ name: 'data', secret: { key: 'c2VjcmV0' } }]);
});

test('a group with no ports gets no address, and is listed', async () => {
  const world = await running({ ports: [] });
  expect(await world.run(MODULE, task({ ports: [] }))).toMatchObject({ changed: false, ip_address: '' });
  expect((await world.run(`${MODULE}_info`, { resource_group: 'rg' })).containerinstances).toMatchObject([{ ports: [] }]);
});

test.each([
  [task({}, { ip_address: 'none', dns_name_label: 'shop' }), 'dns_name_label needs ip_address: public'],
  [task({}, { registry_username: 'shop' }), 'registry_username needs registry_login_server'],
  [task({}, { volumes: [{ name: 'data' }] }), 'volumes[data] needs exactly one of'],
  [task({ volume_mounts: [{ name: 'data', mount_path: '/data' }] }), 'names data, which is not in volumes'],
])('bad input fails before any write: %#', async (args, message) => {
  const world = worldWithGroup();
  expect((await world.attempt(MODULE, args)).msg).toContain(message);
  expect(world.writes).toEqual([]);
});
