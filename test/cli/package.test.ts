import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { ANSIBLES } from '../support/ansible.ts';
import { PROJECT, run, scratch } from '../support/machine.ts';

test('the packed package runs the demo and installs, away from the checkout', async () => {
  const [copy, folder] = [scratch(), scratch({ 'package.json': '{}' })];
  // Packing in place would rebuild dist under the other tests.
  await run(['sh', '-c', 'cp -R dist examples package.json "$0" && cd "$0" && npm pkg delete scripts', copy], { cwd: PROJECT });
  const packed = await run(['npm', 'pack', '--silent'], { cwd: copy });
  const installed = await run(['npm', 'install', '--offline', '--no-audit', `${copy}/${packed.stdout.trim()}`], { cwd: folder });
  expect(installed.status, installed.output).toBe(0);

  const options = { cwd: folder, env: { PATH: `${ANSIBLES[0]}${delimiter}${process.env.PATH}`, LC_ALL: 'C.UTF-8' } };
  const { status, output } = await run([`${folder}/node_modules/.bin/lazuli`, 'demo'], options);
  expect(status, output).toBe(0);
  expect(output).toMatch(/\+\+\+ after/);
  expect([...output.matchAll(/changed=(\d+)/g)].map(([, count]) => count)).toEqual(['7', '7', '0']);

  await run([`${folder}/node_modules/.bin/lazuli`, 'install', '--path', 'collections'], options);
  expect(existsSync(`${folder}/collections/ansible_collections/lazuli/azure/worker/lazuli-worker.cjs`)).toBe(true);
});
