import { groupOf } from '../../azure/ids.ts';
import { sameJson } from '../../common/json.ts';
import { certificateIn } from '../../common/pkcs12.ts';
import type { ApplicationGateway } from '../../generated/gateways.ts';
import { type Args, compact, filters, info, type JsonObject, type Managing, manage, oneOf, snakeCase } from '../../kit/index.ts';
import { applicationGateway } from './application-gateway-resource.ts';
import { named } from './routing-rules.ts';

type Given = Args<typeof applicationGateway.options>;
type Task = Managing<ApplicationGateway, Given & { gateway_state?: 'started' | 'stopped' }>;

/** Leaves out the options that another one overrules, and says so. */
function withoutOverruled({ args, plan }: Task): Partial<Given> {
  const overrides: Partial<Given> = {};
  if (args.sku?.capacity !== undefined && Object.keys(compact(args.autoscale_configuration ?? {})).length > 0) {
    plan.warn('sku.capacity is not applied, because autoscale_configuration is given.');
    overrides.sku = { ...args.sku, capacity: undefined };
  }
  const { firewall_policy, ...settings } = args.web_application_firewall_configuration ?? {};
  if (firewall_policy && Object.keys(settings).length > 0) {
    const names = Object.keys(settings).join(', ');
    plan.warn(`web_application_firewall_configuration: firewall_policy is given, so these are not applied: ${names}.`);
    overrides.web_application_firewall_configuration = { firewall_policy };
  }
  return overrides;
}

/** An archive that cannot be opened here may hold a renewed certificate. Only Azure can tell, once it has it. */
async function resendSealedArchives({ id, args, live, plan }: Task): Promise<void> {
  const sealed = args.ssl_certificates?.filter((archive) => archive.data && !certificateIn(archive)) ?? [];
  if (sealed.length === 0) return;
  plan.warn(
    `ssl_certificates: the archive of ${sealed.map(({ name }) => name).join(', ')} cannot be opened to compare it, so every ` +
      'run uploads it and a dry run misses a renewal. Check its password, or export it again with AES.',
  );
  if (plan.dryRun) return;
  const finish: typeof applicationGateway.finish = (body, context) => {
    for (const { name, data, password } of sealed) {
      Object.assign(named(body.properties?.sslCertificates, name)?.properties ?? {}, compact({ data, password }));
    }
    applicationGateway.finish?.(body, context);
  };
  await plan.ensure({ ...applicationGateway, finish }, { resource_group: args.resource_group, name: args.name });
  const publicData = (gateway: ApplicationGateway | undefined): (string | null)[] =>
    sealed.map(({ name }) => named(gateway?.properties?.sslCertificates, name)?.properties?.publicCertData ?? null);
  const starts = isStopped(live) && args.gateway_state === 'started';
  for (const step of plan.steps) {
    step.observe = async (azure) => ({
      changes: starts || !sameJson(publicData(live), publicData(await azure.get(applicationGateway.type, id))),
      after: step.after,
    });
  }
}

function isStopped(gateway: ApplicationGateway | undefined): boolean {
  return /^stop/i.test(gateway?.properties?.operationalState ?? '');
}

/** Any write starts a stopped gateway, so one that is to stay stopped is stopped again. */
function settlePower({ id, args, live, plan }: Task, after: ApplicationGateway): void {
  const wasStopped = isStopped(live);
  const endsStopped = args.gateway_state ? args.gateway_state === 'stopped' : wasStopped;
  if (endsStopped === (wasStopped && plan.steps.length === 0)) return;
  const [from, to] = endsStopped ? ['Running', 'Stopped'] : ['Stopped', 'Running'];
  const step = plan.act(applicationGateway.type, id, endsStopped ? 'stop' : 'start', {
    before: { operational_state: from },
    after: { operational_state: to },
    repeatable: true,
  });
  step.changes = endsStopped !== wasStopped;
  plan.foresee(id, { ...after, properties: { ...after.properties, operationalState: to } });
}

function describe({ id, name, location, properties = {} }: ApplicationGateway): JsonObject {
  return {
    id,
    name,
    resource_group: groupOf(id),
    location,
    operational_state: properties.operationalState,
    provisioning_state: properties.provisioningState,
  };
}

export const azure_rm_appgateway = manage(applicationGateway, {
  summary: 'Manage an application gateway',
  notes: [
    'Azure has retired the v1 sizes (small, medium and large). Their successors are standard_v2 and waf_v2.',
    'Azure starts a stopped gateway to update it. The task then stops it again, unless gateway_state is started.',
  ],
  examples: `
- name: Put a gateway in front of two servers
  azure.azcollection.azure_rm_appgateway:
    resource_group: shop
    name: front
    sku: { name: standard_v2, tier: standard_v2, capacity: 2 }
    gateway_ip_configurations:
      - { name: main, subnet: { name: gateway, virtual_network_name: net } }
    frontend_ip_configurations:
      - { name: public, public_ip_address: front }
    frontend_ports:
      - { name: http, port: 80 }
    http_listeners:
      - { name: http, frontend_ip_configuration: public, frontend_port: http, protocol: http }
    backend_address_pools:
      - { name: web, backend_addresses: [{ ip_address: 10.1.0.4 }, { ip_address: 10.1.0.5 }] }
    backend_http_settings_collection:
      - { name: web, port: 8080, protocol: http }
    request_routing_rules:
      - { name: all, priority: 100, http_listener: http, backend_address_pool: web, backend_http_settings: web }

- name: Stop it
  azure.azcollection.azure_rm_appgateway:
    resource_group: shop
    name: front
    gateway_state: stopped`,
  returns: {
    id: 'The id of the gateway. Like the other keys, it is absent when there is no gateway.',
    name: 'Its name.',
    resource_group: 'Its resource group.',
    location: 'Its region.',
    operational_state: 'Running or Stopped.',
    provisioning_state: 'The outcome of its last write.',
  },
  options: { gateway_state: oneOf(['started', 'stopped']).doc('Whether the gateway runs. When omitted, it stays as it is.') },
  prepare: withoutOverruled,
  async follow(task) {
    if (task.plan.steps.length === 0) await resendSealedArchives(task);
    settlePower(task, task.after);
  },
  result: ({ after }) => (after ? describe(after) : {}),
});

const { resource_group, name } = filters('application gateway');

export const azure_rm_appgateway_info = info(applicationGateway, {
  summary: 'Get application gateways',
  examples: `
- name: List the gateways of a group
  azure.azcollection.azure_rm_appgateway_info:
    resource_group: shop`,
  returns: { gateways: 'The gateways found.' },
  options: { resource_group, name },
  under: 'gateways',
  describe(body) {
    const policy = body.properties?.sslPolicy;
    return {
      ...describe(body),
      ssl_policy: policy && {
        policy_type: policy.policyType && snakeCase(policy.policyType),
        policy_name: policy.policyName && snakeCase(policy.policyName.replace(/^AppGw/, '')),
      },
    };
  },
});
