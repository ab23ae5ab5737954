import { contract, resourceIn } from '../suite/contract.ts';

const given = [
  resourceIn('Microsoft.DBforMySQL/servers/shop', {
    tags: { team: 'shop' },
    properties: { administratorLogin: 'keeper', administratorLoginPassword: 'stored-password' },
  }),
];
const server = { resource_group: 'rg', server_name: 'shop' };

await contract('azure_rm_mysqlserver', {
  address: { resource_group: 'rg', name: 'shop' },
  create: {
    location: 'westus',
    sku: { name: 'GP_Gen5_2', tier: 'GeneralPurpose', family: 'Gen5', capacity: 2, size: 51200 },
    storage_profile: {
      storage_mb: 51200,
      backup_retention_days: 10,
      geo_redundant_backup: 'Enabled',
      storage_autogrow: 'Enabled',
    },
    version: '8.0',
    enforce_ssl: true,
    create_mode: 'Default',
    admin_username: 'keeper',
    admin_password: 'first-Password1',
    tags: { team: 'shop' },
  },
  update: {
    sku: { name: 'MO_Gen5_4' },
    storage_profile: { storage_mb: 102400 },
    admin_password: 'second-Password1',
    tags: { stage: 'test' },
    append_tags: false,
  },
  examples: [
    { existing: true, args: { restarted: true }, repeats: 'A restart happens each time.' },
    { existing: true, args: { storage_mb: 61440 } },
  ],
});

await contract('azure_rm_mysqlserver_info', {
  given,
  address: { resource_group: 'rg' },
  examples: [{ args: { name: 'shop' } }, { args: { tags: ['team'] } }],
});

await contract('azure_rm_mysqldatabase', {
  given,
  address: { ...server, name: 'orders' },
  create: { charset: 'utf8', collation: 'utf8_bin' },
  examples: [{ existing: true, args: { state: 'absent' } }],
  noLifecycle: 'A database has nothing that can be updated.',
  inert: { force_update: 'Its one effect was to delete the database and make it again, which promise 6 forbids.' },
  minimal: 'A database cannot be updated in place.',
});

await contract('azure_rm_mysqldatabase_info', { given, address: server, examples: [{ args: { name: 'sys' } }, { args: {} }] });

const office = { ...server, name: 'office' };
const range = { start_ip_address: '203.0.113.1', end_ip_address: '203.0.113.9' };

await contract('azure_rm_mysqlfirewallrule', {
  given,
  address: office,
  create: range,
  update: { ...range, end_ip_address: '203.0.113.20' },
  remove: { ...range, state: 'absent' },
  minimal: { args: () => ({ ...range, end_ip_address: '203.0.113.99' }), touches: /endIpAddress/ },
});

await contract('azure_rm_mysqlfirewallrule_info', {
  given: [...given, ['azure_rm_mysqlfirewallrule', { ...office, ...range }]],
  address: server,
  examples: [{ args: { name: 'office' } }, { args: {} }],
});

await contract('azure_rm_mysqlconfiguration', {
  given,
  address: { ...server, name: 'wait_timeout' },
  create: { value: 600 },
  update: { value: 900 },
  minimal: 'A parameter has only its value.',
});

await contract('azure_rm_mysqlconfiguration_info', {
  given,
  address: server,
  examples: [{ args: { name: 'slow_query_log' } }, { args: {} }],
});
