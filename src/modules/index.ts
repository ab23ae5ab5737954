import { fail } from '../common/failure.ts';
import type { ModuleDefinition } from '../engine/module.ts';
import { backup } from './backup/index.ts';
import { compute } from './compute/index.ts';
import { containers } from './containers/index.ts';
import { core } from './core/index.ts';
import { databases } from './databases/index.ts';
import { disks } from './disks/index.ts';
import { dns } from './dns/index.ts';
import { gateways } from './gateways/index.ts';
import { identity } from './identity/index.ts';
import type { Loaders } from './lazy.ts';
import { messaging } from './messaging/index.ts';
import { monitor } from './monitor/index.ts';
import { network } from './network/index.ts';
import { underOldName } from './old-name.ts';
import { OLD_NAMES } from './old-names.ts';
import { plugins } from './plugins/index.ts';
import { storage } from './storage/index.ts';
import { vault } from './vault/index.ts';
import { web } from './web/index.ts';

const LOADERS: Loaders = {
  ...backup,
  ...compute,
  ...containers,
  ...core,
  ...databases,
  ...disks,
  ...dns,
  ...gateways,
  ...identity,
  ...messaging,
  ...monitor,
  ...network,
  ...storage,
  ...vault,
  ...web,
};

export const MODULE_NAMES = Object.keys(LOADERS).sort();

export const OLD_MODULE_NAMES = Object.entries(OLD_NAMES)
  .filter(([, { today }]) => today in LOADERS)
  .map(([name]) => name)
  .sort();

const EVERYTHING = new Map(Object.entries({ ...LOADERS, ...plugins }));

export async function loadModule(name: string): Promise<ModuleDefinition> {
  const old = OLD_MODULE_NAMES.includes(name) ? OLD_NAMES[name] : undefined;
  const load = EVERYTHING.get(old?.today ?? name) ?? fail(`Lazuli has no module ${name}.`);
  return old ? underOldName(await load(), old) : load();
}
