import type { JsonObject } from '../../src/common/json.ts';
import { SIMULATOR_ACCOUNT } from '../../src/common/simulator-account.ts';
import type { Cloud } from '../../src/simulator/arm/cloud.ts';

const location = 'eastus';
const PER_GROUP = 100;

export interface MachineOptions {
  subscription?: string;
  group?: string;
  isPublic?: boolean;
  tags?: JsonObject;
}

/** Adds a running Linux machine with its interface, and its group and network if they are new. Returns its id. */
export function addMachine(cloud: Cloud, name: string, options: MachineOptions = {}): string {
  const { subscription = SIMULATOR_ACCOUNT.subscription, group = 'rg', isPublic = false, tags } = options;
  const scope = `/subscriptions/${subscription}/resourceGroups/${group}`;
  const ensure = (id: string, body: JsonObject): string => {
    if (!cloud.find(id)) cloud.put(id, { location, ...body });
    return id;
  };
  const inNetwork = (path: string, body: JsonObject): string => ensure(`${scope}/providers/Microsoft.Network/${path}`, body);
  ensure(scope, {});
  const subnets = [{ name: 'apps', properties: { addressPrefix: '10.0.0.0/20' } }];
  const network = inNetwork('virtualNetworks/net', {
    properties: { addressSpace: { addressPrefixes: ['10.0.0.0/16'] }, subnets },
  });
  const outside = { publicIPAllocationMethod: 'Static', dnsSettings: { domainNameLabel: `${group}-${name}` } };
  const publicIPAddress = isPublic
    ? { id: inNetwork(`publicIPAddresses/${name}`, { sku: { name: 'Standard' }, properties: outside }) }
    : undefined;
  const ipConfigurations = [{ name: 'main', properties: { subnet: { id: `${network}/subnets/apps` }, publicIPAddress } }];
  const imageReference = { publisher: 'Canonical', offer: '0001-com-ubuntu-server-jammy', sku: '22_04-lts', version: 'latest' };
  return ensure(`${scope}/providers/Microsoft.Compute/virtualMachines/${name}`, {
    tags,
    properties: {
      hardwareProfile: { vmSize: 'Standard_B1s' },
      storageProfile: { imageReference, osDisk: { name: `${name}-os`, createOption: 'FromImage' } },
      osProfile: { adminUsername: 'operator', adminPassword: 'Simulated-0nly!' },
      networkProfile: {
        networkInterfaces: [{ id: inNetwork(`networkInterfaces/${name}`, { properties: { ipConfigurations } }) }],
      },
    },
  });
}

/** Machines in groups of a hundred. One in ten has a public address. */
export function addFleet(cloud: Cloud, size: number): void {
  for (let n = 0; n < size; n++) {
    addMachine(cloud, `vm${n}`, { group: `g${Math.floor(n / PER_GROUP)}`, isPublic: n % 10 === 0, tags: { tier: `t${n % 4}` } });
  }
}
