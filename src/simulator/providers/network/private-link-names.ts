import { stableHex } from '../../arm/chance.ts';
import { parsePath } from '../../arm/paths.ts';

/** The host names that a private endpoint stands in for, by the target's namespace or type. Each has its own address. */
const HOSTS: Record<string, string[]> = {
  'microsoft.appconfiguration': ['{name}.azconfig.io'],
  'microsoft.batch': ['{name}.{region}.batch.azure.com'],
  'microsoft.cache': ['{name}.redis.cache.windows.net'],
  'microsoft.cognitiveservices': ['{name}.cognitiveservices.azure.com'],
  'microsoft.compute': ['md-impexp-{hash}.z1.blob.storage.azure.net'],
  'microsoft.containerregistry': ['{name}.{region}.data.azurecr.io', '{name}.azurecr.io'],
  'microsoft.dbformariadb': ['{name}.mariadb.database.azure.com'],
  'microsoft.dbformysql': ['{name}.mysql.database.azure.com'],
  'microsoft.dbforpostgresql': ['{name}.postgres.database.azure.com'],
  'microsoft.devices': ['{name}.azure-devices.net', 'iothub-ns-{hash}.servicebus.windows.net'],
  'microsoft.documentdb/databaseaccounts': ['{name}.documents.azure.com', '{name}-{region}.documents.azure.com'],
  'microsoft.eventgrid': ['{name}.{region}-1.eventgrid.azure.net'],
  'microsoft.eventhub': ['{name}.servicebus.windows.net'],
  'microsoft.keyvault/managedhsms': ['{name}.managedhsm.azure.net'],
  'microsoft.keyvault/vaults': ['{name}.vault.azure.net'],
  'microsoft.search': ['{name}.search.windows.net'],
  'microsoft.servicebus': ['{name}.servicebus.windows.net'],
  'microsoft.sql': ['{name}.database.windows.net'],
  'microsoft.storage': ['{name}.{group}.core.windows.net'],
  'microsoft.web': ['{name}.azurewebsites.net'],
};

export function hostsOf(targetId: string, group: string, region: string): string[] {
  const { type, namespace = '', name } = parsePath(targetId);
  const values: Record<string, string> = { name, group, region, hash: stableHex(12, targetId) };
  const hosts = HOSTS[type.toLowerCase()] ?? HOSTS[namespace.toLowerCase()] ?? [];
  return hosts.map((host) => host.replace(/\{(\w+)\}/g, (_, key: string) => values[key] ?? '').toLowerCase());
}

/** Each provider words the approval in its own way. */
export function approvalText(targetId: string): string {
  if (/Microsoft\.(KeyVault|DocumentDB|Kusto|StorageSync)\//i.test(targetId)) return '';
  return /\/providers\/Microsoft\.Network\//i.test(targetId) ? 'Auto Approved' : 'Auto-Approved';
}
