import { childId } from '../../azure/ids.ts';
import { sameJson } from '../../common/json.ts';
import { withIdentity, writable } from '../../engine/change.ts';
import { merge } from '../../engine/merge.ts';
import { containers, type ManagedCluster, type ManagedClusterAgentPoolProfile as Pool } from '../../generated/containers.ts';
import {
  bool,
  fail,
  group,
  int,
  ints,
  type JsonObject,
  KNOWN_AFTER_APPLY,
  keyed,
  oneOf,
  type Plan,
  refId,
  sameText,
  str,
  textDict,
  wire,
} from '../../kit/index.ts';
import { runningAfter, versionOption } from './aks-versions.ts';

const GONE_FROM_API = 'Has no effect, and gives a warning: Azure Kubernetes Service has no such setting.';

export const agentPoolProfiles = keyed(wire<ManagedCluster>().properties.agentPoolProfiles, 'name', (pool) => ({
  name: str(pool.name).required().doc('Lower-case letters and digits, starting with a letter: at most 12, or 6 for Windows.'),
  count: int(pool.count).required().doc('The number of nodes. While a pool scales itself or is stopped, its own count stays.'),
  vm_size: str(pool.vmSize).anyCase().fixed().required(),
  os_disk_size_gb: int(pool.osDiskSizeGB).fixed(),
  vnet_subnet_id: refId(pool.vnetSubnetID, 'Microsoft.Network/virtualNetworks/subnets').fixed(),
  availability_zones: ints(pool.availabilityZones).choices([1, 2, 3]).via(String, Number).fixed(),
  os_type: oneOf(pool.osType, ['Linux', 'Windows', 'linux', 'windows']).fixed(),
  os_sku: oneOf(pool.osSKU, ['Ubuntu', 'AzureLinux', 'Windows2019', 'Windows2022']),
  orchestrator_version: versionOption<Pool>((entry) => entry, 'orchestratorVersion', 'currentOrchestratorVersion').doc(
    "The Kubernetes version of the nodes. A new pool takes the cluster's.",
  ),
  type: oneOf(pool.type, ['VirtualMachineScaleSets', 'AvailabilitySet']).fixed(),
  mode: oneOf(pool.mode, ['System', 'User']).doc(
    'Whether the pool runs system pods. If no pool of a new cluster does, the first Linux pool without a mode will.',
  ),
  enable_auto_scaling: bool(pool.enableAutoScaling).absentMeans(false),
  min_count: int(pool.minCount),
  max_count: int(pool.maxCount),
  max_pods: int(pool.maxPods).fixed(),
  node_labels: textDict(pool.nodeLabels).absentMeans({}).doc("The Kubernetes labels of the nodes. They replace the pool's own."),
  tags: textDict()
    .mapped<Pool>({
      write(tags, { target }) {
        if (!sameJson({ ...target.tags, ...tags }, target.tags ?? {})) target.tags = { ...target.tags, ...tags };
      },
      read: (entry) => entry.tags,
    })
    .doc("Tags to set on the pool's machines. Others stay."),
  security_profile: group({
    enable_secure_boot: bool(pool.securityProfile.enableSecureBoot).absentMeans(false).onCreate(false),
    enable_vtpm: bool(pool.securityProfile.enableVTPM).absentMeans(false).onCreate(false),
  }),
  dns_prefix: str().doc(GONE_FROM_API),
  ports: ints().doc(GONE_FROM_API),
  storage_profiles: oneOf(['StorageAccount', 'ManagedDisks']).doc(GONE_FROM_API),
})).doc('The node pools.');

type PoolArgs = NonNullable<typeof agentPoolProfiles.value>[number];
type Warn = (message: string) => void;

export function poolsOf(cluster: ManagedCluster | undefined): Pool[] {
  return cluster?.properties?.agentPoolProfiles ?? [];
}

function namesake<P extends { name?: string }>(pools: P[], { name }: { name?: string }): P | undefined {
  return pools.find((pool) => sameText(pool.name, name));
}

const isSystem = (pool: Pool): boolean => sameText(pool.mode, 'System');
const isWindows = (pool: Pool): boolean => sameText(pool.osType, 'Windows');

/** Azure's agentPools API does not serve a cluster on an availability set, whose one pool changes with the cluster. */
export function hasPoolApi(cluster: ManagedCluster): boolean {
  return !poolsOf(cluster).some((pool) => sameText(pool.type, 'AvailabilitySet'));
}

/** Completes and checks the merged pools: the rules that span their options. */
export function finishPools(cluster: ManagedCluster, live: ManagedCluster | undefined, given: PoolArgs[], warn: Warn): void {
  const pools = poolsOf(cluster);
  for (const pool of pools) {
    const args = namesake(given, pool);
    if (!args) continue;
    const label = `agent_pool_profiles[${pool.name}]`;
    const before = namesake(poolsOf(live), pool);
    for (const option of ['dns_prefix', 'ports', 'storage_profiles'] as const) {
      if (args[option] !== undefined) warn(`${label}.${option} has no effect: Azure Kubernetes Service has no such setting.`);
    }
    if (!before) checkName(pool, label);
    if (!before && live && !hasPoolApi(live)) fail(`${label} cannot be added: a cluster on an availability set has one pool.`);
    finishScaling(pool, args, label);
    const stopped = [before, live?.properties].some((owner) => owner?.powerState?.code === 'Stopped');
    if (before && pool.count !== before.count && (stopped || (pool.enableAutoScaling && before.enableAutoScaling))) {
      warn(`${label}.count stays ${before.count ?? 0} while the pool ${stopped ? 'is stopped' : 'scales itself'}.`);
      pool.count = before.count;
    }
  }
  if (pools.some(isSystem)) return;
  const candidate = live ? undefined : pools.find((pool) => !pool.mode && !isWindows(pool));
  if (!candidate) fail('agent_pool_profiles must leave the cluster at least one Linux pool with mode: System.');
  candidate.mode = 'System';
}

/** Azure would refuse the name too, but only after the task's earlier writes. */
function checkName(pool: Pool, label: string): void {
  const longest = isWindows(pool) ? 6 : 12;
  const { name = '' } = pool;
  if (/^[a-z][a-z\d]*$/.test(name) && name.length <= longest) return;
  fail(`${label}: the name must be at most ${longest} lower-case letters and digits, and start with a letter.`);
}

function finishScaling(pool: Pool, args: PoolArgs, label: string): void {
  if (pool.enableAutoScaling) {
    if (pool.minCount == null || pool.maxCount == null) fail(`${label}.enable_auto_scaling needs min_count and max_count.`);
    if (pool.minCount > pool.maxCount) fail(`${label}.min_count is ${pool.minCount}, above the max_count of ${pool.maxCount}.`);
    return;
  }
  if (args.min_count !== undefined || args.max_count !== undefined) {
    fail(`${label}: min_count and max_count need enable_auto_scaling: true.`);
  }
  // Azure refuses limits on a pool that does not scale itself.
  delete pool.minCount;
  delete pool.maxCount;
}

/** Adds what Azure would to a pool that a dry run writes. */
export function predictPool(pool: Pool, cluster: ManagedCluster): void {
  pool.type ??= 'VirtualMachineScaleSets';
  pool.osType ??= 'Linux';
  pool.mode ??= 'User';
  pool.orchestratorVersion ??= cluster.properties?.kubernetesVersion ?? KNOWN_AFTER_APPLY;
  pool.currentOrchestratorVersion = runningAfter(pool.orchestratorVersion, pool.currentOrchestratorVersion);
  pool.provisioningState = 'Succeeded';
}

/** Plans the pools of an existing cluster through the agentPools API, since Azure adds and removes them nowhere else. */
export function planPools(plan: Plan, id: string, cluster: ManagedCluster, args: { agent_pool_profiles?: PoolArgs[] }): void {
  const task = { id, args: args as JsonObject, creating: false, warn: plan.warn };
  const wanted: ManagedCluster = merge({ agent_pool_profiles: agentPoolProfiles.field }, cluster, task, false);
  const given = args.agent_pool_profiles ?? [];
  finishPools(wanted, cluster, given, plan.warn);
  const stepsBefore = plan.steps.length;
  // A cluster must have a system pool at every moment, so those come first and removals last.
  for (const pool of poolsOf(wanted).toSorted((a, b) => Number(isSystem(b)) - Number(isSystem(a)))) {
    const live = namesake(poolsOf(cluster), pool);
    const broken = live?.provisioningState === 'Failed' && namesake(given, pool) !== undefined;
    if (sameJson(live, pool) && !broken) continue;
    const poolId = childId(id, 'agentPools', `${pool.name}`);
    plan.send({
      id: poolId,
      verb: live ? 'update' : 'create',
      call: { method: 'PUT', url: poolId, api: containers.agentPool, body: requestFor(pool) },
      before: live ? { ...shownPool(live), ...(broken ? { provisioningState: 'Failed' } : {}) } : {},
      after: shownPool(pool),
    });
    predictPool(pool, wanted);
    foreseePool(plan, id, pool, !live);
  }
  for (const pool of poolsOf(cluster).filter((each) => !namesake(poolsOf(wanted), each))) {
    plan.delete(containers.agentPool, childId(id, 'agentPools', `${pool.name}`), shownPool(pool));
  }
  if (plan.steps.length > stepsBefore) plan.foresee(id, wanted);
}

/** Lets later tasks of a dry run read a pool at its own address. */
export function foreseePool(plan: Plan, clusterId: string, { name, ...properties }: Pool, created: boolean): void {
  const id = childId(clusterId, 'agentPools', `${name}`);
  plan.foresee(id, withIdentity({ properties }, id, containers.agentPool.type), created);
}

function requestFor({ name: _, ...properties }: Pool): JsonObject {
  return writable(containers.agentPool, { properties });
}

function shownPool(pool: Pool): JsonObject {
  return { name: pool.name, ...requestFor(pool) };
}
