import { asObject, getAt, setAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { REGIONS } from '../../arm/catalogue.ts';
import { applyDefaults } from '../../arm/envelope.ts';
import type { TypeRules, Write } from '../../arm/rules.ts';
import { ANSWERS } from '../database-servers/server-children.ts';
import { checkNewServer, inherit, invalid, lifecycleActions } from '../database-servers/servers.ts';

const SOURCE = 'sourceServerResourceId';

const FULL_VERSIONS: Record<string, string> = { '5.7': '5.7.44', '8.0.21': '8.0.41', '8.4': '8.4.5' };

const DEFAULTS = {
  version: '5.7',
  storage: {},
  'storage.storageSizeGB': 20,
  'storage.autoGrow': 'Enabled',
  'storage.autoIoScaling': 'Disabled',
  'storage.storageSku': 'Premium_LRS',
  'storage.logOnDisk': 'Disabled',
  'storage.storageRedundancy': 'LocalRedundancy',
  maintenanceWindow: { customWindow: 'Disabled', dayOfWeek: 0, startHour: 0, startMinute: 0 },
  maintenancePolicy: {},
  'maintenancePolicy.patchStrategy': 'Regular',
  network: {},
  'network.publicNetworkAccess': 'Enabled',
  backup: {},
  'backup.backupRetentionDays': 7,
  'backup.backupIntervalHours': 24,
  'backup.geoRedundantBackup': 'Disabled',
  highAvailability: {},
  'highAvailability.mode': 'Disabled',
  'highAvailability.standbyAvailabilityZone': '',
  databasePort: 3306,
  replicationRole: 'None',
};

function write(change: Write): void {
  const { cloud, path, body, properties, previous } = change;
  const before = asObject(previous?.properties);
  const source = previous ? undefined : checkNewServer(change, SOURCE);
  if (source) inherit(change, source, ['administratorLogin', 'version', 'storage', 'backup', 'network']);
  if (sameText(properties.createMode, 'Replica')) properties.replicationRole = 'Replica';
  applyDefaults(properties, DEFAULTS);
  const storage = asObject(properties.storage);
  if (Number(storage.storageSizeGB) < Number(getAt(before, 'storage.storageSizeGB'))) invalid('storage.storageSizeGB');
  storage.iops ??= 300 + 3 * Number(storage.storageSizeGB);
  if (getAt(properties, 'network.delegatedSubnetResourceId')) setAt(properties, 'network.publicNetworkAccess', 'Disabled');
  setAt(properties, 'backup.earliestRestoreDate', getAt(before, 'backup.earliestRestoreDate') ?? cloud.now().toISOString());
  setAt(
    properties,
    'highAvailability.state',
    getAt(properties, 'highAvailability.mode') === 'Disabled' ? 'NotEnabled' : 'Healthy',
  );
  properties.availabilityZone ||= REGIONS[String(body.location)]?.zones ? '1' : '';
  const replica = properties.replicationRole === 'Replica';
  for (const key of ['createMode', 'restorePointInTime', ...(replica ? [] : [SOURCE])]) delete properties[key];
  Object.assign(properties, {
    state: before.state ?? 'Ready',
    fullVersion: FULL_VERSIONS[String(properties.version)],
    fullyQualifiedDomainName: `${path.name.toLowerCase()}.mysql.database.azure.com`,
    replicaCapacity: replica ? 0 : 10,
    privateEndpointConnections: [],
  });
}

export const flexibleServers: TypeRules = {
  type: 'Microsoft.DBforMySQL/flexibleServers',
  putMerges: true,
  answers: ANSWERS,
  write,
  view(body, { cloud, stored }) {
    if (cloud.store.linksTo(stored.id).some(({ pattern }) => pattern === `properties.${SOURCE}`)) {
      asObject(body.properties).replicationRole = 'Source';
    }
    body.location = REGIONS[String(body.location)]?.displayName ?? body.location;
  },
  actions: lifecycleActions('state', SOURCE),
};

export const flexibleDatabases: TypeRules = {
  type: `${flexibleServers.type}/databases`,
  answers: ANSWERS,
  write({ cloud, path, properties }) {
    const modern = getAt(cloud.find(path.root), 'properties.version') !== '5.7';
    const charset = String(properties.charset ?? String(properties.collation ?? 'utf8').split('_')[0]);
    const usual = charset === 'latin1' ? 'swedish' : modern && charset === 'utf8mb4' ? '0900_ai' : 'general';
    // MySQL 8 calls the old utf8 by its full name.
    const named = (name: string): string => (modern ? name.replace(/^utf8(?=_|$)/, 'utf8mb3') : name);
    Object.assign(properties, {
      charset: named(charset),
      collation: named(String(properties.collation ?? `${charset}_${usual}_ci`)),
    });
  },
};
