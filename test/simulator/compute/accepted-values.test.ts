import { expect, it } from 'vitest';
import { SUBSCRIPTION } from '../../support/world.ts';
import { compute, computeWorld, location, machine, read, refusal, SET, scaleSet, VM } from './support.ts';

it('returns additionalCapabilities only when it holds something', () => {
  const world = computeWorld();
  expect(world.put(VM, machine({ additionalCapabilities: {} })).properties).not.toHaveProperty('additionalCapabilities');
  expect(world.put(SET, scaleSet(0, { additionalCapabilities: {} })).properties).not.toHaveProperty('additionalCapabilities');
  const additionalCapabilities = { ultraSSDEnabled: false };
  expect(world.put(VM, machine({ additionalCapabilities })).properties.additionalCapabilities).toEqual(additionalCapabilities);
});

it("drops an image definition's empty list of what it disallows", () => {
  const world = computeWorld();
  world.put(compute('galleries/ours'), { location });
  const identifier = { publisher: 'shop', offer: 'web', sku: 'stable' };
  const properties = { identifier, osType: 'Linux', osState: 'Generalized', disallowed: {} };
  expect(world.put(compute('galleries/ours/images/web'), { location, properties }).properties).not.toHaveProperty('disallowed');
});

it('lists instance views and no tags with statusOnly', async () => {
  const world = computeWorld();
  world.put(VM, { ...machine(), tags: { team: 'shop' } });
  const [listed] = (await read(world, `${SUBSCRIPTION}/providers/Microsoft.Compute/virtualMachines?statusOnly=true`)).value;
  expect(listed.properties.instanceView).toEqual(await read(world, `${VM}/instanceView`));
  expect(listed).not.toHaveProperty('tags');
});

it('refuses a disk whose name has a symbol in it', async () => {
  const body = { location, properties: { creationData: { createOption: 'Empty' }, diskSizeGB: 1 } };
  expect(await refusal(computeWorld(), 'PUT', compute('disks/cost$'), body)).toBe('InvalidParameter');
  expect(await refusal(computeWorld(), 'PUT', compute('disks/web.1_data-a'), body)).toBeUndefined();
});

it.each([
  ['Standard_B1s', 'VMSizeIsNotPermittedToEnableAcceleratedNetworkingForVmss'],
  ['Standard_A2_v2', 'VMSizeIsNotPermittedToEnableAcceleratedNetworkingForVmss'],
  ['Standard_B2s_v2', undefined],
  ['Standard_D3_v2', undefined],
])('answers accelerated networking on %s with %s', async (name, code) => {
  const body = { ...scaleSet(0), sku: { name, capacity: 0 } };
  const [configuration] = body.properties.virtualMachineProfile.networkProfile.networkInterfaceConfigurations;
  Object.assign(configuration.properties, { enableAcceleratedNetworking: true });
  expect(await refusal(computeWorld(), 'PUT', SET, body)).toBe(code);
});
