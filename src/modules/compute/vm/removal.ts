import type { Api, Reference } from '../../../azure/arm-type.ts';
import { groupOf, idKey, isWithin, nameOf, parentId, resourceId, rootId } from '../../../azure/ids.ts';
import { compute, type VirtualMachine } from '../../../generated/compute.ts';
import { type NetworkInterface, network } from '../../../generated/network.ts';
import { storage } from '../../../generated/storage.ts';
import { type JsonObject, type Plan, sameText, strings } from '../../../kit/index.ts';
import { planBlobDelete } from '../../storage/blobs.ts';
import { disksOf } from './disk-options.ts';
import { existsFor, OWN_TAGS, type OwnTag, ownId, ownTagsOf } from './ownership.ts';
import { type Settings, virtualMachine } from './resource.ts';

const KINDS = ['all', 'all_autocreated', 'virtual_storage', 'network_interfaces', 'public_ips'] as const;
type Kind = (typeof KINDS)[number];

export const removeOnAbsent = strings()
  .default(['all'])
  .doc(
    'What is deleted with the machine: virtual_storage, network_interfaces, public_ips, all_autocreated for what was made for it ' +
      '(but not its managed disks), or all. Whatever something else still uses is kept, with a warning.',
  );

type Own = Partial<Record<OwnTag, string>>;

/** Plans the delete of a machine and of what goes with it. Returns the result's lists of what is deleted. */
export async function planRemoval(plan: Plan, id: string, args: Settings & { remove_on_absent: string[] }): Promise<JsonObject> {
  const kinds = args.remove_on_absent.map((kind) => kind.toLowerCase());
  const unknown = kinds.filter((kind) => !KINDS.includes(kind as Kind));
  if (unknown.length > 0) plan.warn(`remove_on_absent: ${unknown.join(', ')} removes nothing. It takes ${KINDS.join(', ')}.`);
  const wants = (kind: Kind): boolean => kinds.includes(kind) || kinds.includes('all');

  const { before: live } = await plan.remove(virtualMachine, args);
  const own = wants('all_autocreated') ? await ownIds(plan, id, live) : {};
  const removal = new Removal(plan, id);
  // Storage goes first: once the machine is gone, a rerun can find its default network again but not its disks.
  const stored = live && (await removeDisks(removal, live, wants('virtual_storage')));
  if (own._own_sa_) await removeAccount(removal, own._own_sa_);
  const { interfaces, addresses } = await removeNetwork(removal, live, own, wants);
  const named = (ids: string[]): JsonObject[] => ids.map((each) => ({ name: nameOf(each), resource_group: groupOf(each) }));
  return {
    ansible_facts: { azure_vm: live ? null : {} },
    powerstate_change: null,
    ...(live && wants('virtual_storage') ? stored : {}),
    ...(live && wants('network_interfaces') ? { deleted_network_interfaces: named(interfaces) } : {}),
    ...(live && wants('public_ips') ? { deleted_public_ips: named(addresses) } : {}),
  };
}

/** What was made for the machine. With no machine, that is what a create or delete left when it failed halfway. */
async function ownIds(plan: Plan, id: string, live: VirtualMachine | undefined): Promise<Own> {
  const own: Own = {};
  const names = ownTagsOf(live);
  for (const tag of OWN_TAGS) {
    const candidate = ownId(id, tag, names[tag]);
    if (live ? names[tag] : await existsFor(plan.azure, id, tag)) own[tag] = candidate;
  }
  if (live || !own._own_sa_) return own;
  plan.warn(
    `The storage account ${nameOf(own._own_sa_)} was made for ${nameOf(id)}. It stays, since it may hold disks that were kept on purpose.`,
  );
  return { ...own, _own_sa_: undefined };
}

async function removeDisks(removal: Removal, live: VirtualMachine, wanted: boolean): Promise<JsonObject> {
  const [blobs, disks]: [string[], string[]] = [[], []];
  for (const { vhd, managedDisk, deleteOption } of disksOf(live)) {
    if (wanted && vhd?.uri) {
      await planBlobDelete(removal.plan, vhd.uri, groupOf(live.id) ?? '');
      blobs.push(vhd.uri);
    } else if (managedDisk?.id) {
      const gone =
        removal.goesWithMachine(managedDisk.id, deleteOption) ||
        (wanted &&
          (await removal.remove(compute.disk, managedDisk.id, (disk) =>
            [disk.managedBy, ...(disk.managedByExtended ?? [])].map((id) => ({ id })),
          )));
      if (gone) disks.push(managedDisk.id);
    }
  }
  return { deleted_vhd_uris: blobs, deleted_managed_disk_ids: disks };
}

/** An account does not say who uses it, so the machines of its group are asked. */
async function removeAccount(removal: Removal, id: string): Promise<void> {
  const { azure } = removal.plan;
  const machines = await azure.list(compute.virtualMachine, resourceId(parentId(id) ?? '', compute.virtualMachine.type));
  const users = machines.filter((machine) => {
    const uris = [
      machine.properties?.diagnosticsProfile?.bootDiagnostics?.storageUri,
      ...disksOf(machine).map(({ vhd }) => vhd?.uri),
    ];
    return uris.some((uri) => uri?.toLowerCase().includes(`//${nameOf(id).toLowerCase()}.`));
  });
  await removal.remove(storage.account, id, () => users);
}

async function removeNetwork(
  removal: Removal,
  live: VirtualMachine | undefined,
  own: Own,
  wants: (kind: Kind) => boolean,
): Promise<{ interfaces: string[]; addresses: string[] }> {
  const [interfaces, addresses]: [string[], string[]] = [[], []];
  const removeInterface = (id: string | undefined): Promise<boolean> =>
    removal.remove(network.networkInterface, id, ({ properties }) => [properties?.virtualMachine]);
  const removeAddress = (id: string | undefined): Promise<boolean> =>
    removal.remove(network.publicIpAddress, id, ({ properties }) => [properties?.ipConfiguration, properties?.natGateway]);

  for (const { id = '', properties } of live?.properties?.networkProfile?.networkInterfaces ?? []) {
    const nic = await removal.plan.azure.find(network.networkInterface, id);
    const cascades = removal.goesWithMachine(id, properties?.deleteOption);
    if (cascades || (wants('network_interfaces') && (await removeInterface(id)))) interfaces.push(id);
    for (const address of wants('public_ips') ? addressesOf(nic) : []) {
      if (await removeAddress(address)) addresses.push(address);
    }
  }
  await removeInterface(own._own_nic_);
  await removeAddress(own._own_pip_);
  await removal.remove(network.securityGroup, own._own_nsg_, ({ properties = {} }) => [
    ...(properties.networkInterfaces ?? []),
    ...(properties.subnets ?? []),
  ]);
  return { interfaces, addresses };
}

function addressesOf(nic: NetworkInterface | undefined): string[] {
  return nic?.properties?.ipConfigurations?.flatMap(({ properties }) => properties?.publicIPAddress?.id ?? []) ?? [];
}

/** Deletes resources in order, but none that is gone already or that something which stays is using. */
class Removal {
  readonly plan: Plan;
  readonly #going: string[];

  constructor(plan: Plan, machineId: string) {
    this.plan = plan;
    this.#going = [machineId];
  }

  /** Whether Azure itself deletes it, because of the delete option on the machine's link to it. */
  goesWithMachine(id: string, deleteOption: string | undefined): boolean {
    if (!sameText(deleteOption, 'Delete')) return false;
    this.#going.push(id);
    this.plan.foresee(id, null);
    return true;
  }

  async remove<T extends JsonObject>(
    api: Api<T>,
    id: string | undefined,
    usersOf: (body: T) => (Reference | undefined)[],
  ): Promise<boolean> {
    const body = id === undefined ? undefined : await this.plan.azure.find(api, id);
    if (!body || id === undefined) return false;
    const users = usersOf(body).flatMap((user) => user?.id ?? []);
    const staying = users.filter((user) => !this.#going.some((gone) => isWithin(user, gone)) && !this.plan.azure.isPlanned(user));
    if (staying.length > 0) {
      const names = new Map(staying.map((user) => [idKey(rootId(user)), nameOf(rootId(user))]));
      this.plan.warn(`${nameOf(id)} (${api.type}) is kept, because ${[...names.values()].join(', ')} still uses it.`);
      return false;
    }
    this.#going.push(id);
    this.plan.delete(api, id);
    return true;
  }
}
