import { asObject, getAt, type Json, type JsonObject, textAt } from '../../../common/json.ts';
import { stableBytes, stableGuid, stableHex } from '../../arm/chance.ts';
import type { Cloud } from '../../arm/cloud.ts';
import { parsePath } from '../../arm/paths.ts';

/*
 * Templates wire services together by the host names and keys that Azure assigns. For types that the simulator only stores,
 * `reference` and `list*` supply values of the right shape, which lead nowhere.
 */

interface Subject {
  id: string;
  name: string;
  /** The name of the top-level resource. */
  root: string;
  location: string;
  properties: JsonObject;
  key(label: string): string;
}

type Table = Record<string, (subject: Subject) => JsonObject>;

const server =
  (domain: string) =>
  ({ name }: Subject): JsonObject => ({ fullyQualifiedDomainName: `${name}.${domain}` });
const grid = ({ name, location }: Subject): JsonObject => ({
  endpoint: `https://${name}.${location}-1.eventgrid.azure.net/api/events`,
});

/** By type, in lower case and without `microsoft.`. */
const PROPERTIES: Table = {
  'apimanagement/service': ({ name, properties }) => ({
    gatewayUrl: `https://${name}.azure-api.net`,
    portalUrl: `https://${name}.portal.azure-api.net`,
    publicIPAddresses: ['203.0.113.4'],
    privateIPAddresses: properties.virtualNetworkType === 'Internal' ? ['10.0.0.4'] : null,
  }),
  'app/managedenvironments': ({ id, location }) => ({
    defaultDomain: `env-${stableHex(8, id)}.${location}.azurecontainerapps.io`,
  }),
  'appconfiguration/configurationstores': ({ name }) => ({ endpoint: `https://${name}.azconfig.io` }),
  'cache/redis': ({ name }) => ({ hostName: `${name}.redis.cache.windows.net`, port: 6379, sslPort: 6380 }),
  'cache/redisenterprise': ({ name, location }) => ({ hostName: `${name}.${location}.redis.azure.net` }),
  'cache/redisenterprise/databases': () => ({ port: 10000 }),
  'cdn/profiles': ({ id }) => ({ frontDoorId: stableGuid(id) }),
  'cdn/profiles/afdendpoints': ({ id, name }) => ({ hostName: `${name}-${stableHex(16, id)}.b01.azurefd.net` }),
  'cdn/profiles/customdomains': ({ id }) => ({ validationProperties: { validationToken: stableHex(32, id) } }),
  'cdn/profiles/endpoints': ({ name }) => ({ hostName: `${name}.azureedge.net` }),
  'cognitiveservices/accounts': ({ name }) => ({ endpoint: `https://${name}.cognitiveservices.azure.com/` }),
  'desktopvirtualization/hostpools': ({ key, properties }) =>
    properties.registrationInfo ? { registrationInfo: { token: key('token') } } : {},
  'devices/iothubs': ({ name }) => ({ hostName: `${name}.azure-devices.net` }),
  'eventgrid/domains': grid,
  'eventgrid/topics': grid,
  'insights/components': ({ id, location }) => ({
    AppId: stableGuid(id, 'app'),
    InstrumentationKey: stableGuid(id),
    ConnectionString: `InstrumentationKey=${stableGuid(id)};IngestionEndpoint=https://${location}-0.in.applicationinsights.azure.com/`,
  }),
  'search/searchservices': ({ name }) => ({ endpoint: `https://${name}.search.windows.net` }),
  'sql/servers': server('database.windows.net'),
};

const keyPair = ({ key }: Subject): JsonObject => ({ primaryKey: key('primary'), secondaryKey: key('secondary') });
const numberedKeys = ({ key }: Subject): JsonObject => ({ key1: key('1'), key2: key('2') });
const busKeys = (subject: Subject): JsonObject => {
  const { root, name, key } = subject;
  const start = `Endpoint=sb://${root}.servicebus.windows.net/;SharedAccessKeyName=${name};SharedAccessKey=`;
  const connections = { primaryConnectionString: start + key('primary'), secondaryConnectionString: start + key('secondary') };
  return { ...connections, ...keyPair(subject), keyName: name };
};
const callback = ({ id, name, location }: Subject): JsonObject => {
  const basePath = `https://prod-00.${location}.logic.azure.com/workflows/${stableHex(32, id)}/triggers/${name}/paths/invoke`;
  const queries = { 'api-version': '2016-10-01', sp: `/triggers/${name}/run`, sv: '1.0', sig: stableHex(43, id, 'sig') };
  return { value: `${basePath}?${new URLSearchParams(queries)}`, method: 'POST', basePath, queries };
};

/** By type and action. */
const LISTS: Table = {
  'cache/redis/listkeys': keyPair,
  'cache/redisenterprise/databases/listkeys': keyPair,
  'cognitiveservices/accounts/listkeys': numberedKeys,
  'devices/iothubs/listkeys': (subject) => ({ value: [{ keyName: 'iothubowner', ...keyPair(subject) }] }),
  'devices/iothubs/iothubkeys/listkeys': (subject) => ({ keyName: subject.name, ...keyPair(subject) }),
  'eventgrid/domains/listkeys': numberedKeys,
  'eventgrid/topics/listkeys': numberedKeys,
  'logic/workflows/triggers/listcallbackurl': callback,
  'notificationhubs/namespaces/notificationhubs/authorizationrules/listkeys': busKeys,
  'search/searchservices/listadminkeys': keyPair,
  'search/searchservices/listquerykeys': ({ key }) => ({ value: [{ name: null, key: key('query') }] }),
};

/** The children that come with their parent, and so are never stored. */
const BUILT_IN = /\/(authorizationRules\/Default(Full|Listen)SharedAccessSignature|iotHubKeys\/iothubowner|triggers\/[^/]+)$/i;

function lookUp(table: Table, cloud: Cloud, id: string, suffix: string): JsonObject | undefined {
  const { type, name, root, parent } = parsePath(id);
  const make = table[`${type}${suffix}`.toLowerCase().replace(/^microsoft\./, '')];
  const body = cloud.find(id) ?? (BUILT_IN.test(id) ? cloud.find(parent) : undefined);
  if (!make || !body || !cloud.catalogue.find(parsePath(root).type)?.generic) return undefined;
  return make({
    id,
    name,
    root: parsePath(root).name,
    location: textAt(cloud.find(root), 'location') ?? 'global',
    properties: asObject(getAt(body, 'properties')),
    key: (label) => stableBytes(id, label).toString('base64', 0, 32),
  });
}

export function assignedProperties(cloud: Cloud, id: string): JsonObject {
  return lookUp(PROPERTIES, cloud, id, '') ?? {};
}

export function assignedList(cloud: Cloud, id: string, action: string): Json | undefined {
  return lookUp(LISTS, cloud, id, `/${action}`);
}
