import { network, prepare } from '../../contract/suite/fixture.ts';
import type { RunOptions } from '../../support/world.ts';

/** A world with the network `net`, and a way to run one module on the resource `made` in it. */
export async function tasksOf(module: string, shared: object = {}) {
  const world = await prepare(module, { given: [network], address: {} });
  const task = (args: object = {}, options?: RunOptions) =>
    world.attempt(module, { resource_group: 'rg', name: 'made', ...shared, ...args }, options);
  return { world, task };
}
