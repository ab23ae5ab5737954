import { describe, expect, test } from 'vitest';
import { ANSIBLES, GROUP_TASK, NETWORK_TASK, play, serveSimulator } from '../support/ansible.ts';
import { PROJECT } from '../support/machine.ts';

const DEMO = `${PROJECT}examples/demo.yml`;

describe.each(ANSIBLES)('with the Ansible in %s', (ansible) => {
  test('a whole play is planned on an empty subscription, as the real run then does it', async () => {
    const simulator = await serveSimulator();
    const dry = await play(simulator, DEMO, { ansible, flags: ['--check', '--diff'] });
    expect(simulator.simulator.requests.filter(({ method, url }) => method !== 'GET' && !url.includes('/token'))).toEqual([]);
    expect(simulator.simulator.cloud.store.all()).toEqual([]);

    const real = await play(simulator, DEMO, { ansible, flags: ['--diff'] });
    const summary = ({ tasks }: typeof dry) =>
      tasks.map(({ task, status, result }) => [task, status, result.diff, result.state?.id]);
    expect(summary(dry)).toEqual(summary(real));
    expect(dry.of('Public address').state.ip_address).toBe('(known after apply)');
    expect(real.of('Public address').state.ip_address).toMatch(/^[\d.]+$/);
    expect(dry.of('Web server').ansible_facts.azure_vm.id).toBe(real.of('Web server').ansible_facts.azure_vm.id);

    const again = await play(simulator, DEMO, { ansible });
    expect(again.tasks.filter(({ status }) => status !== 'ok')).toEqual([]);
  });

  test('a real task between dry-run tasks never sees what they planned', async () => {
    const look = { azure_rm_virtualnetwork_info: { resource_group: 'rg' } };
    const { of } = await play(
      await serveSimulator(),
      [
        GROUP_TASK,
        { ...NETWORK_TASK, check_mode: true },
        { name: 'real', ...look },
        { name: 'dry', ...look, check_mode: true },
        { ...NETWORK_TASK, name: 'apply' },
      ],
      { ansible },
    );
    expect(of('real').virtualnetworks).toEqual([]);
    expect(of('dry').virtualnetworks.map(({ name }: any) => name)).toEqual(['net']);
    expect(of('apply').changed).toBe(true);
  });
});
