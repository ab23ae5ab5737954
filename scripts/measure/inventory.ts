import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { withAnsible } from '../../src/cli/ansible/provision.ts';
import { type RunningSimulator, startServer } from '../../src/simulator/server.ts';
import { PROJECT } from '../reference/location.ts';
import { addFleet } from './fleet.ts';

// How the time and requests of `ansible-inventory --list` grow with the hosts. Run with `npm run measure:inventory`, after a build.
const SIZES = [500, 5000];
const ROUNDS = 2;

const folder = mkdtempSync(join(tmpdir(), 'lazuli-inventory-'));
const source = join(folder, 'fleet.azure_rm.yml');
writeFileSync(source, 'plugin: azure.azcollection.azure_rm\nkeyed_groups: [{key: tags, prefix: tag}]\n');

async function listOnce(
  { environment, simulator }: RunningSimulator,
  size: number,
): Promise<{ seconds: number; requests: number }> {
  const env = { ...withAnsible(process.env), ...environment, ANSIBLE_COLLECTIONS_PATH: `${PROJECT}dist/collections` };
  simulator.requests.length = 0;
  const started = performance.now();
  const { stdout, stderr } = await promisify(execFile)('ansible-inventory', ['-i', source, '--list'], {
    env,
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - started) / 1000;
  const listed = Object.keys((JSON.parse(stdout) as { _meta: { hostvars: object } })._meta.hostvars).length;
  if (listed !== size) throw new Error(`${listed} of ${size} hosts were listed. ${stderr}`);
  return { seconds, requests: simulator.requests.length };
}

const runs = await Promise.all(
  SIZES.map(async (size) => {
    const server = await startServer({ seed: 1 });
    addFleet(server.simulator.cloud, size);
    return { size, server, seconds: Number.POSITIVE_INFINITY, requests: 0 };
  }),
);
try {
  // The sizes take turns, so that a busy moment on the machine cannot favour one.
  for (let round = 0; round < ROUNDS; round++) {
    for (const run of runs) {
      const measured = await listOnce(run.server, run.size);
      if (measured.seconds < run.seconds) Object.assign(run, measured);
    }
  }
} finally {
  await Promise.all(runs.map(({ server }) => server.close()));
  rmSync(folder, { recursive: true });
}
console.table(
  runs.map(({ size, seconds, requests }) => ({
    hosts: size,
    requests,
    seconds: Number(seconds.toFixed(1)),
    'against the smallest': Number((seconds / (runs[0]?.seconds ?? seconds)).toFixed(2)),
  })),
);
