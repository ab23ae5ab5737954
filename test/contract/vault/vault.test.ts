import { ADMIN, putHsm, putVault, selfSigned, TENANT } from '../../modules/vault/support.ts';
import { contract, idOf, network, otherGroup, resourceIn, type Setup } from '../suite/contract.ts';

const OTHER = '11111111-2222-4333-8444-555555555555';
const vault = { vault_name: 'safe' };
const deleted: Setup[] = [putVault, ['azure_rm_keyvault', { resource_group: 'rg', ...vault, state: 'absent' }]];

await contract('azure_rm_keyvault', {
  address: { resource_group: 'rg', vault_tenant: TENANT },
  create: {
    ...vault,
    location: 'westus',
    sku: { family: 'A', name: 'premium' },
    enable_soft_delete: true,
    soft_delete_retention_in_days: 7,
    enabled_for_deployment: true,
    access_policies: [
      { object_id: ADMIN, keys: ['get', 'wrapkey'], secrets: ['get'], certificates: ['list'], storage: ['get'] },
      { object_id: ADMIN, application_id: OTHER, tenant_id: TENANT, secrets: ['list'] },
    ],
    tags: { team: 'web' },
  },
  update: { ...vault, enabled_for_disk_encryption: true, enabled_for_template_deployment: true, enable_rbac_authorization: true },
  remove: { ...vault, state: 'absent' },
  examples: [
    { existing: true, args: { ...vault, access_policies: [{ object_id: OTHER }], purge_unlisted: false } },
    { existing: true, args: { ...vault, enable_purge_protection: true, tags: { a: 'b' }, append_tags: false } },
    { existing: true, args: { ...vault, state: 'absent', is_purge_deleted: true } },
    { given: deleted, args: { ...vault, recover_mode: true, enabled_for_deployment: true } },
    {
      given: [network],
      existing: true,
      args: {
        ...vault,
        public_network_access: 'Disabled',
        network_acls: {
          bypass: 'None',
          default_action: 'Deny',
          ip_rules: [{ value: '203.0.113.7' }],
          virtual_network_rules: [
            { id: idOf('Microsoft.Network/virtualNetworks/net/subnets/apps'), ignore_missing_vnet_service_endpoint: true },
          ],
        },
      },
    },
    {
      given: [resourceIn('Microsoft.ManagedIdentity/userAssignedIdentities/keeper')],
      args: { hsm_name: 'hard', administrators: [ADMIN], identity: { type: 'UserAssigned', user_assigned_identity: 'keeper' } },
    },
  ],
  minimal: {
    args: ({ vault_name, hsm_name }) => ({ vault_name, hsm_name, tags: { contract: 'planted' } }),
    touches: /\.tags\./,
  },
  recorded: {
    // Azure has permissions, such as all and rotate, that the incumbent's choices lack.
    task: (_, { access_policies, ...restated }) =>
      /"(all|rotate|release)"|rotationpolicy/i.test(JSON.stringify(access_policies ?? []))
        ? restated
        : { ...restated, access_policies: lowered(access_policies) },
  },
});

function lowered(policies: object[] | undefined) {
  return policies && JSON.parse(JSON.stringify(policies).toLowerCase());
}

await contract('azure_rm_keyvault_info', {
  given: [putVault, putHsm, otherGroup],
  address: {},
  examples: [
    { args: {} },
    { args: { resource_group: 'rg', name: 'safe' } },
    { args: { hsm_name: 'hard' } },
    { args: { tags: ['team'] } },
  ],
  recorded: { task: (_, { resource_group, vault_name }) => ({ resource_group, name: vault_name }) },
});

const certificates = await Promise.all(['CN=a', 'CN=b', 'CN=c'].map(async (name) => (await selfSigned(name, 'RSA')).certificate));
const repeats = 'Each download makes the domain anew.';

await contract('azure_rm_keyvaultsecuritydomain', {
  given: [putHsm],
  address: { sd_wrapping_keys: certificates, sd_quorum: 2 },
  noLifecycle: 'A download is an action.',
  minimal: 'A download is an action.',
  examples: [
    { args: { hsm_name: 'hard', action: 'download' }, repeats },
    { args: { keyvault_uri: 'https://hard.managedhsm.azure.net/', no_wait: true }, repeats },
  ],
  recorded: "No recording has a call to a managed HSM's own host.",
});
