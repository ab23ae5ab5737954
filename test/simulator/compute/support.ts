import { idOf, worldWithGroup } from '../../support/world.ts';

export const compute = (path) => idOf(`Microsoft.Compute/${path}`);
export const nic = (name) => idOf(`Microsoft.Network/networkInterfaces/${name}`);
export const SUBNET = idOf('Microsoft.Network/virtualNetworks/net/subnets/main');
export const VM = compute('virtualMachines/vm');
export const SET = compute('virtualMachineScaleSets/set');
export const location = 'eastus';
export const UBUNTU = { publisher: 'Canonical', offer: '0001-com-ubuntu-server-jammy', sku: '22_04-lts', version: 'latest' };
const ACCOUNT = { adminUsername: 'deploy', adminPassword: 'Correct-horse-1' };

/** A world with a network and the interfaces `nic` and `spare`. */
export function computeWorld(options?) {
  const world = worldWithGroup(options);
  world.put(idOf('Microsoft.Network/virtualNetworks/net'), {
    location,
    properties: {
      addressSpace: { addressPrefixes: ['10.0.0.0/16'] },
      subnets: [{ name: 'main', properties: { addressPrefix: '10.0.0.0/24' } }],
    },
  });
  for (const name of ['nic', 'spare']) {
    world.put(nic(name), {
      location,
      properties: { ipConfigurations: [{ name: 'ip', properties: { subnet: { id: SUBNET } } }] },
    });
  }
  return world;
}

export function machine(properties = {}, storage = {}) {
  return {
    location,
    properties: {
      hardwareProfile: { vmSize: 'Standard_D2s_v3' },
      storageProfile: { imageReference: UBUNTU, ...storage },
      osProfile: { computerName: 'vm', ...ACCOUNT },
      networkProfile: { networkInterfaces: [{ id: nic('nic') }] },
      ...properties,
    },
  };
}

export function scaleSet(capacity, properties = {}, address = {}) {
  const ipConfigurations = [{ name: 'ip', properties: { subnet: { id: SUBNET }, ...address } }];
  return {
    location,
    sku: { name: 'Standard_D2s_v3', capacity },
    properties: {
      upgradePolicy: { mode: 'Manual' },
      virtualMachineProfile: {
        storageProfile: { imageReference: UBUNTU },
        osProfile: { computerNamePrefix: 'set', ...ACCOUNT },
        networkProfile: {
          networkApiVersion: '2020-11-01',
          networkInterfaceConfigurations: [{ name: 'eth', properties: { primary: true, ipConfigurations } }],
        },
      },
      ...properties,
    },
  };
}

export const read = async (world, target) => (await world.call('GET', target)).body;

/** The code that a request is refused with. */
export const refusal = async (world, method, target, body?, headers?) =>
  (await world.call(method, target, body, headers)).body?.error?.code;

export const powerOf = async (world, id) =>
  (await read(world, `${id}/instanceView`)).statuses.find(({ code }) => code.startsWith('PowerState')).code;
