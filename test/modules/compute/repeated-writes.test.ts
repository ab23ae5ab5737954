import { expect, test } from 'vitest';
import { MANAGED, VM, vm, worldWith } from './setup.ts';

test('a create that reaches Azure twice leaves the same interfaces as one that reaches it once', async () => {
  const world = await worldWith();
  await vm.run(world, MANAGED);
  const { networkProfile } = world.get(VM).properties;
  const again = world.put(VM, world.writes.find(({ path }) => path === VM)?.body);
  expect(again.properties.networkProfile).toEqual(networkProfile);
});

test("append_tags: false without tags leaves only the machine's own", async () => {
  const world = await worldWith(vm.given({ ...MANAGED, tags: { team: 'shop' } }));
  await vm.run(world, { append_tags: false });
  expect(Object.keys(world.get(VM).tags).sort()).toEqual(['_own_nic_', '_own_nsg_', '_own_pip_']);
});
