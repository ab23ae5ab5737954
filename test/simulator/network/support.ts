import { ArmError } from '../../../src/simulator/arm/errors.ts';
import { idOf, worldWithGroup } from '../../support/world.ts';

export const net = (path: string) => idOf(`Microsoft.Network/${path}`);
export const link = (path: string) => ({ id: net(path) });
export const APPS = link('virtualNetworks/net/subnets/apps');

/** A world with the network `net` and its subnet `apps`, which has three free addresses. */
export function networkWorld() {
  const world = worldWithGroup();
  const put = (path: string, properties: object = {}, rest: object = {}) =>
    world.put(net(path), { ...(path.split('/').length === 2 ? { location: 'eastus' } : {}), ...rest, properties });
  const nic = (name: string, settings: object = {}, rest: object = {}) =>
    put(`networkInterfaces/${name}`, {
      ipConfigurations: [{ name: 'main', properties: { subnet: APPS, ...settings } }],
      ...rest,
    });
  put('virtualNetworks/net', {
    addressSpace: { addressPrefixes: ['10.1.0.0/16'] },
    subnets: [{ name: 'apps', properties: { addressPrefix: '10.1.0.0/29' } }],
  });
  return { world, put, nic, get: (path: string) => world.get(net(path)) };
}

/** The code that a write is refused with. */
export function refusal(write: () => unknown) {
  try {
    write();
  } catch (error) {
    if (error instanceof ArmError) return error.code;
    throw error;
  }
  return 'accepted';
}
