import { describe, expect, test } from 'vitest';
import { errorReply, idOf, worldWithGroup } from '../../support/world.ts';

const app = { resource_group: 'rg', name: 'shop' };
const APP = idOf('Microsoft.Web/sites/shop');
const PLAN = idOf('Microsoft.Web/serverfarms/plan');
const linux = { name: 'plan', sku: 'S1', is_linux: true };
const windows = { name: 'plan', sku: 'S1' };

async function worldWithApp(args: object) {
  const world = worldWithGroup();
  await world.run('azure_rm_webapp', { ...app, plan: linux, ...args });
  world.newRun();
  const config = (name: string, site = APP) => world.get(`${site}/config/${name}`).properties;
  return { world, config, run: (more: object) => world.run('azure_rm_webapp', { ...app, ...more }) };
}

describe('what an app runs', () => {
  const tomcat = { java_container: 'tomcat', java_container_version: '9.0' };

  test.each([
    [{ frameworks: [{ name: 'node', version: '22-lts' }] }, 'NODE|22-lts'],
    [{ frameworks: [{ name: 'java', version: 8 }] }, 'JAVA|8-jre8'],
    [{ frameworks: [{ name: 'java', version: 11, settings: tomcat }] }, 'TOMCAT|9.0-java11'],
    [{ container_settings: { name: 'shop:1', registry_server_url: 'https://r.example/' } }, 'DOCKER|r.example/shop:1'],
    [{ container_settings: { name: 'r.example/shop:1', registry_server_url: 'r.example' } }, 'DOCKER|r.example/shop:1'],
    [{ container_settings: { name: 'COMPOSE|YWJj' } }, 'COMPOSE|YWJj'],
  ])('%j on Linux is %s', async (args, stack) => {
    const { config } = await worldWithApp(args);
    expect(config('web').linuxFxVersion).toBe(stack);
  });

  test('a .NET Framework 4 settles, although Azure reports v4.0', async () => {
    const frameworks = [{ name: 'net_framework', version: '4.8' }];
    const { run } = await worldWithApp({ plan: windows, frameworks });
    expect((await run({ frameworks })).changed).toBe(false);
  });

  test("case counts in an image's tag", async () => {
    const { run } = await worldWithApp({ container_settings: { name: 'shop:a' } });
    expect((await run({ container_settings: { name: 'shop:A' } })).changed).toBe(true);
  });

  test.each([
    [{ plan: windows, frameworks: [{ name: 'ruby', version: '3' }] }, /ruby does not run on Windows/],
    [{ plan: windows, container_settings: { name: 'nginx' } }, /needs a Linux plan/],
    [{ plan: linux, scm_type: 'LocalGit', deployment_source: { url: 'https://git.example/a' } }, /cannot be used with scm_type/],
    [{ plan: 'missing' }, /missing does not exist in rg/],
    [{}, /plan is required/],
  ])('%j fails before any write', async (args, message) => {
    const world = worldWithGroup();
    expect((await world.attempt('azure_rm_webapp', { ...app, ...args })).msg).toMatch(message);
    expect(world.writes).toEqual([]);
  });
});

describe('app settings', () => {
  test('a diff names them and shows no value', async () => {
    const { run, config } = await worldWithApp({ app_settings: { KEPT: 'first-value', Moved: 'second-value' } });
    const { diff } = await run({ app_settings: { MOVED: 'third-value', ADDED: 4 } });
    expect(config('appsettings')).toEqual({ KEPT: 'first-value', MOVED: 'third-value', ADDED: '4' });
    expect(JSON.stringify(diff)).not.toMatch(/-value/);
    const changed = await run({ app_settings: { KEPT: 'other' } });
    expect(changed.diff.after.related[`${APP}/config/appsettings`].app_settings).toMatchObject({
      KEPT: '******** (changed)',
      ADDED: '********',
    });
  });

  test('an error that echoes the request hides a secret that the task never named', async () => {
    const { world } = await worldWithApp({ app_settings: { DB: 'Server=db;Password=planted' } });
    world.intercept = ({ method, body }) => (method === 'PUT' ? errorReply(400, 'Bad', JSON.stringify(body)) : undefined);
    const { msg } = await world.attempt('azure_rm_webapp', { ...app, app_settings: { A: 'a' } });
    expect(msg).toContain('"DB":"********"');
  });

  test('purging settles', async () => {
    const { run, config } = await worldWithApp({ app_settings: { A: 'a' } });
    expect((await run({ purge_app_settings: true })).warnings).toEqual([expect.stringContaining('removing A')]);
    expect(config('appsettings')).toEqual({});
    expect((await run({ purge_app_settings: true })).changed).toBe(false);
  });
});

test('an update keeps the power state and sends no configuration', async () => {
  const { world, run } = await worldWithApp({ app_state: 'stopped', always_on: true });
  await run({ https_only: true });
  expect(world.writes.map(({ body }) => body.properties.siteConfig)).toEqual([undefined]);
  expect(world.get(APP).properties).toMatchObject({ state: 'Stopped', httpsOnly: true, siteConfig: { alwaysOn: true } });
});

test("an app's task neither resizes nor deletes its plan", async () => {
  const { world, run } = await worldWithApp({});
  const { changed, warnings } = await run({ plan: { ...linux, sku: 'S2' } });
  expect([changed, warnings]).toEqual([false, [expect.stringContaining('plan keeps S1')]]);
  await run({ state: 'absent' });
  expect(world.get(PLAN).sku.name).toBe('S1');
});

test('a deployment source is connected, and changes only after scm_type None', async () => {
  const source = (branch: string) => ({ deployment_source: { url: 'https://github.com/shop/site', branch } });
  const { world, run, config } = await worldWithApp({ ...source('main'), scm_type: 'GitHub' });
  expect(config('web').scmType).toBe('GitHub');
  expect((await world.attempt('azure_rm_webapp', { ...app, ...source('next') })).msg).toMatch(/deployment_source.branch/);
  await run({ scm_type: 'None' });
  await run(source('next'));
  expect(world.get(`${APP}/sourcecontrols/web`).properties).toMatchObject({ branch: 'next', isManualIntegration: true });
});

test('a sign-in secret survives an update and stays out of results', async () => {
  const { run, config } = await worldWithApp({ site_auth_settings: { enabled: true, client_secret: 'planted' } });
  const result = await run({ site_auth_settings: { client_id: 'id' } });
  expect(config('authsettings')).toMatchObject({ enabled: true, clientSecret: 'planted', clientId: 'id' });
  expect(result.site_auth_settings).toMatchObject({ enabled: true, client_id: 'id', client_secret: '********' });
});

test('a slot copies production, and a swap exchanges them', async () => {
  const { world, config } = await worldWithApp({
    frameworks: [{ name: 'php', version: '8.3' }],
    app_settings: { A: 'a', B: 'b' },
  });
  const slot = { resource_group: 'rg', webapp_name: 'shop', name: 'next' };
  await world.run('azure_rm_webappslot', { ...slot, configuration_source: 'shop', app_settings: { B: 'new' } });
  expect(config('web', `${APP}/slots/next`).linuxFxVersion).toBe('PHP|8.3');
  await world.run('azure_rm_webappslot', { ...slot, swap: { action: 'swap' } });
  expect([config('appsettings'), config('appsettings', `${APP}/slots/next`)]).toEqual([
    { A: 'a', B: 'new' },
    { A: 'a', B: 'b' },
  ]);
});

test.each([true, false])('_info describes a new app, in a dry run too (check: %s)', async (check) => {
  const world = worldWithGroup();
  const args = { plan: linux, frameworks: [{ name: 'python', version: '3.12' }], app_settings: { A: 'a' }, always_on: true };
  await world.run('azure_rm_webapp', { ...app, ...args }, { check });
  const { webapps } = await world.run('azure_rm_webapp_info', app, { check });
  expect(webapps).toMatchObject([{ id: APP, plan: PLAN, app_state: 'Running', always_on: true, app_settings: { A: 'a' } }]);
  expect(webapps[0].frameworks).toContainEqual({ name: 'python', version: '3.12' });
  expect(webapps[0].default_host_name).toBe(check ? '(known after apply)' : 'shop.azurewebsites.net');
});
