import { contract } from '../suite/contract.ts';

const pool = { name: 'default', count: 2, dns_prefix: 'agents', vm_size: 'Standard_D2_v2' };

await contract('azure_rm_acs', {
  address: {
    resource_group: 'rg',
    name: 'old',
    orchestration_platform: 'Kubernetes',
    master_profile: [{ count: 1, dns_prefix: 'masters', vm_size: 'Standard_D2_v2' }],
    linux_profile: [{ admin_username: 'deploy', ssh_key: 'ssh-rsa AAAA' }],
    agent_pool_profiles: [pool],
    service_principal: [{ client_id: '11111111-1111-1111-1111-111111111111', client_secret: 'planted-principal-secret' }],
    diagnostics_profile: false,
  },
  create: { location: 'westus', tags: { team: 'web' } },
  update: { diagnostics_profile: true, tags: { tier: 'gold' }, append_tags: false },
  examples: [{ existing: true, args: { agent_pool_profiles: [{ ...pool, name: 'other' }], purge_unlisted: true } }],
  minimal: { args: (example) => ({ ...example, tags: { contract: 'planted' }, append_tags: true }), touches: /\.tags\./ },
  recorded: 'Azure retired the service before the recordings were made.',
});
