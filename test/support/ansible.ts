import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { withAnsible } from '../../src/cli/ansible/provision.ts';
import { findProgram, joinPaths } from '../../src/cli/programs.ts';
import { type RunningSimulator, startServer } from '../../src/simulator/server.ts';
import { PROJECT, scratch, start } from './machine.ts';

export const PLAYBOOKS = `${PROJECT}test/playbooks`;

/** The `bin` folder of each Ansible to test with: those in LAZULI_TEST_ANSIBLES, else the one that Lazuli would use. */
export const ANSIBLES = process.env.LAZULI_TEST_ANSIBLES?.split(delimiter) ?? [
  dirname(findProgram('ansible-playbook', withAnsible(process.env)) as string),
];

export async function serveSimulator(options: Parameters<typeof startServer>[0] = {}) {
  const running = await startServer(options);
  onTestFinished(() => running.close());
  return running;
}

export interface PlayOptions {
  /** The `bin` folder of the Ansible to use. */
  ansible?: string;
  flags?: string[];
  env?: Record<string, string | undefined>;
  inventory?: string;
}

export interface Recorded {
  task: string;
  host: string;
  status: 'ok' | 'changed' | 'failed';
  result: any;
}

/** Starts an Ansible program against a simulator, with the built collections. */
export function startAnsible(simulator: RunningSimulator, [program, ...args]: string[], options: PlayOptions = {}) {
  const { ansible = ANSIBLES[0] as string, flags = [], env, inventory = 'localhost ansible_connection=local' } = options;
  const folder = scratch({ hosts: `${inventory}\n[all:vars]\nansible_python_interpreter={{ ansible_playbook_python }}\n` });
  const results = join(folder, 'results');
  const running = start([join(ansible, program as string), '--inventory', join(folder, 'hosts'), ...args, ...flags], {
    cwd: folder,
    env: {
      ...simulator.environment,
      // A playbook may run Ansible's other programs, and this Ansible may not be on PATH.
      PATH: joinPaths(dirname(process.execPath), ansible, process.env.PATH),
      ANSIBLE_COLLECTIONS_PATH: `${PROJECT}dist/collections`,
      ANSIBLE_CALLBACK_PLUGINS: `${PROJECT}test/support/callback_plugins`,
      ANSIBLE_LOCAL_TEMP: join(folder, 'tmp'),
      ANSIBLE_ASYNC_DIR: join(folder, 'async'),
      LAZULI_TEST_RESULTS: results,
      LC_ALL: 'C.UTF-8',
      PYTHONDONTWRITEBYTECODE: '1',
      ...env,
    },
  });
  const finished = running.done.then((ended) => {
    const lines = existsSync(results) ? readFileSync(results, 'utf8').trim().split('\n') : [];
    const tasks = lines.map((line): Recorded => JSON.parse(line));
    return { ...ended, tasks, of: (name: string) => tasks.findLast(({ task }) => task === name)?.result };
  });
  return { ...running, running, finished, localTemp: join(folder, 'tmp') };
}

/** Starts a playbook, given as a path, as YAML text, or as the tasks of one play on localhost. */
export function startPlay(simulator: RunningSimulator, playbook: string | object[], options?: PlayOptions) {
  let file = playbook as string;
  if (typeof playbook !== 'string' || playbook.includes('\n')) {
    file = join(scratch(), 'playbook.yml');
    writeFileSync(
      file,
      typeof playbook === 'string' ? playbook : JSON.stringify([{ hosts: 'all', gather_facts: false, tasks: playbook }]),
    );
  }
  return startAnsible(simulator, ['ansible-playbook', file], options);
}

/** Runs a playbook that must pass. */
export async function play(simulator: RunningSimulator, playbook: string | object[], options?: PlayOptions) {
  const ended = await startPlay(simulator, playbook, options).finished;
  expect(ended.status, ended.output).toBe(0);
  return ended;
}

export const GROUP_TASK = { name: 'group', azure_rm_resourcegroup: { name: 'rg', location: 'eastus' } };
export const NETWORK_TASK = {
  name: 'network',
  azure_rm_virtualnetwork: { resource_group: 'rg', name: 'net', address_prefixes: '10.0.0.0/16' },
};
