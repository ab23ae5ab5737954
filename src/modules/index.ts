import { fail } from '../common/failure.ts';
import type { ModuleDefinition } from '../engine/module.ts';
import { compute } from './compute/index.ts';
import { containers } from './containers/index.ts';
import { core } from './core/index.ts';
import type { Loaders } from './lazy.ts';
import { monitor } from './monitor/index.ts';
import { network } from './network/index.ts';
import { storage } from './storage/index.ts';

const LOADERS: Loaders = {
  ...compute,
  ...containers,
  ...core,
  ...monitor,
  ...network,
  ...storage,
};

export const MODULE_NAMES = Object.keys(LOADERS).sort();

export function loadModule(name: string): Promise<ModuleDefinition> {
  const load = Object.hasOwn(LOADERS, name) ? LOADERS[name] : undefined;
  return load ? load() : fail(`Lazuli has no module ${name}.`);
}
