import { readFileSync } from 'node:fs';
import { ComputeManagementClient } from '@azure/arm-compute';
import { NetworkManagementClient } from '@azure/arm-network';
import { ResourceManagementClient } from '@azure/arm-resources';
import { ClientSecretCredential } from '@azure/identity';
import { expect, test } from 'vitest';
import { SIMULATOR_ACCOUNT } from '../../src/common/simulator-account.ts';
import { serveSimulator } from '../support/ansible.ts';
import { idOf } from '../support/world.ts';

const { tenant, clientId, secret, subscription } = SIMULATOR_ACCOUNT;
const location = 'eastus';
const quickly = { updateIntervalInMs: 20 };

async function pagesOf<T>(list: { byPage(): AsyncIterable<T[]> }) {
  const sizes = [];
  for await (const page of list.byPage()) sizes.push(page.length);
  return sizes;
}

test("Microsoft's own clients create, poll, page and delete", async () => {
  const { url, environment, simulator } = await serveSimulator({ operationTimeMs: 30 });
  const tlsOptions = { ca: readFileSync(environment.NODE_EXTRA_CA_CERTS as string, 'utf8') };
  const credential = new ClientSecretCredential(tenant, clientId, secret, {
    authorityHost: url,
    disableInstanceDiscovery: true,
    tlsOptions,
  });
  const options = { endpoint: url, credentialScopes: [`${url}/.default`], tlsOptions };
  const resources = new ResourceManagementClient(credential, subscription, options);
  const network = new NetworkManagementClient(credential, subscription, options);
  const compute = new ComputeManagementClient(credential, subscription, options);

  await resources.resourceGroups.createOrUpdate('rg', { location });
  const addresses = {
    addressSpace: { addressPrefixes: ['10.0.0.0/16'] },
    subnets: [{ name: 'apps', addressPrefix: '10.0.0.0/24' }],
  };
  const net = await network.virtualNetworks.beginCreateOrUpdateAndWait('rg', 'net', { location, ...addresses }, quickly);
  const ipConfigurations = [{ name: 'main', subnet: { id: net.subnets?.[0]?.id } }];
  const nic = await network.networkInterfaces.beginCreateOrUpdateAndWait('rg', 'nic', { location, ipConfigurations }, quickly);
  expect([net.provisioningState, nic.ipConfigurations?.[0]?.privateIPAddress]).toEqual(['Succeeded', '10.0.0.4']);

  const machine = {
    location,
    hardwareProfile: { vmSize: 'Standard_B2s' },
    osProfile: { computerName: 'vm', adminUsername: 'deploy', adminPassword: 'Example-Passw0rd-123' },
    storageProfile: { imageReference: { publisher: 'Canonical', offer: 'UbuntuServer', sku: '18.04-LTS', version: 'latest' } },
    networkProfile: { networkInterfaces: [{ id: nic.id }] },
  };
  const vm = await compute.virtualMachines.beginCreateOrUpdateAndWait('rg', 'vm', machine, quickly);
  expect([vm.provisioningState, vm.osProfile?.adminPassword]).toEqual(['Succeeded', undefined]);
  await compute.virtualMachines.beginDeallocateAndWait('rg', 'vm', quickly);
  expect((await compute.virtualMachines.instanceView('rg', 'vm')).statuses?.map(({ code }) => code)).toContain(
    'PowerState/deallocated',
  );

  const template = {
    $schema: 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#',
    contentVersion: '1.0.0.0',
    resources: [],
    outputs: { sum: { type: 'int', value: '[add(40, 2)]' } },
  };
  const deployed = await resources.deployments.beginCreateOrUpdateAndWait(
    'rg',
    'sum',
    { properties: { mode: 'Incremental', template } },
    quickly,
  );
  expect(deployed.properties?.outputs).toEqual({ sum: { type: 'Int', value: 42 } });

  for (let n = 0; n < 1200; n++) simulator.cloud.put(idOf(`Microsoft.Network/routeTables/r${n}`), { location });
  expect(await pagesOf(network.routeTables.list('rg'))).toEqual([1000, 200]);
  expect(await pagesOf(resources.resources.listByResourceGroup('rg'))).toEqual([1000, 204]);
  expect(await pagesOf(compute.virtualMachines.listAll())).toEqual([1]);

  await expect(network.networkInterfaces.beginDeleteAndWait('rg', 'nic', quickly)).rejects.toMatchObject({ code: 'NicInUse' });
  await compute.virtualMachines.beginDeleteAndWait('rg', 'vm', quickly);
  await network.networkInterfaces.beginDeleteAndWait('rg', 'nic', quickly);
  await resources.resourceGroups.beginDeleteAndWait('rg', quickly);
  expect((await resources.resourceGroups.checkExistence('rg')).body).toBe(false);
  expect(simulator.cloud.store.all()).toEqual([]);
});
