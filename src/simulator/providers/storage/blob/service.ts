import {
  asArray,
  asObject,
  compact,
  getAt,
  isObject,
  type Json,
  type JsonObject,
  mapValues,
  setAt,
  textAt,
} from '../../../../common/json.ts';
import { refuse } from '../../../arm/errors.ts';
import { servicesOf } from '../offers.ts';
import { type BlobCall, type BlobOperations, emptyResponse, listing, readXml, xmlResponse } from './messages.ts';

// The service's properties are those of `blobServices/default`, but for the analytics settings, which only this API has.

const OFF = { Version: '1.0', RetentionPolicy: { Enabled: false } };
const ANALYTICS: JsonObject = {
  Logging: { ...OFF, Read: false, Write: false, Delete: false },
  HourMetrics: { ...OFF, Enabled: false },
  MinuteMetrics: { ...OFF, Enabled: false },
};
const CORS_LISTS = ['AllowedOrigins', 'AllowedMethods', 'ExposedHeaders', 'AllowedHeaders'];

const renamed = (value: Json | undefined, initial: (letter: string) => string): JsonObject =>
  Object.fromEntries(Object.entries(asObject(value)).map(([name, child]) => [name.replace(/^./, initial), child]));
const toElements = (value: Json | undefined): JsonObject => renamed(value, (letter) => letter.toUpperCase());
const fromElements = (value: Json | undefined): JsonObject => renamed(value, (letter) => letter.toLowerCase());

function corsFrom(cors: Json): JsonObject {
  const rules = [getAt(cors, 'CorsRule') ?? []].flat().filter(isObject);
  const typed = (value: Json | undefined, name: string): Json =>
    CORS_LISTS.includes(name) ? String(value).split(',').filter(Boolean) : Number(value);
  return { corsRules: rules.map((rule) => fromElements(mapValues(rule, typed))) };
}

/** Azure forgets the documents of a website that is turned off. */
function websiteFrom(site: Json): JsonObject {
  const enabled = textAt(site, 'Enabled') === 'true';
  const documents = Object.entries(fromElements(site)).filter(([name, value]) => enabled && name !== '#text' && value !== '');
  return { ...Object.fromEntries(documents), enabled };
}

function getProperties({ cloud, serviceId, account }: BlobCall): Response {
  const service = cloud.store.get(serviceId);
  const { cors, deleteRetentionPolicy, defaultServiceVersion, staticWebsite } = asObject(service?.body.properties);
  const rules = asArray(getAt(cors, 'corsRules')).map((rule) => mapValues(toElements(rule), String));
  return xmlResponse({
    StorageServiceProperties: {
      ...ANALYTICS,
      ...asObject(service?.internal.analytics),
      Cors: { CorsRule: rules },
      DefaultServiceVersion: defaultServiceVersion,
      DeleteRetentionPolicy: toElements(deleteRetentionPolicy),
      StaticWebsite: servicesOf(account.body).includes('web') ? toElements(staticWebsite ?? { enabled: false }) : undefined,
    },
  });
}

/** An element that is left out keeps its settings. */
async function setProperties({ cloud, request, serviceId, account }: BlobCall): Promise<Response> {
  const sent = await readXml(request, 'StorageServiceProperties');
  const { Cors, DeleteRetentionPolicy: retention, DefaultServiceVersion, StaticWebsite } = sent;
  if (StaticWebsite !== undefined && !servicesOf(account.body).includes('web')) {
    refuse(400, 'InvalidXmlDocument', 'XML specified is not syntactically valid.');
  }
  const site = StaticWebsite === undefined ? undefined : websiteFrom(StaticWebsite);
  const days = Number(textAt(retention, 'Days')) || undefined;
  const properties = {
    cors: Cors === undefined ? undefined : corsFrom(Cors),
    deleteRetentionPolicy: retention && { enabled: textAt(retention, 'Enabled') === 'true', days },
    defaultServiceVersion: DefaultServiceVersion,
  };
  cloud.put(serviceId, { properties: compact(properties) });
  cloud.store.change(serviceId, ({ body, internal }) => {
    if (site) setAt(body, 'properties.staticWebsite', site);
    for (const name of Object.keys(ANALYTICS)) if (sent[name]) setAt(internal, ['analytics', name], sent[name]);
  });
  if (site?.enabled && !cloud.find(`${serviceId}/containers/$web`)) cloud.put(`${serviceId}/containers/$web`, {});
  return emptyResponse(202);
}

export const serviceOperations: BlobOperations = {
  'GET service properties': getProperties,
  'PUT service properties': setProperties,
  'GET list'(call) {
    const containers = call.cloud.store.list(`${call.serviceId}/containers`);
    return listing(
      call,
      'Container',
      containers.map(({ body }) => [String(body.name), { ...asObject(body.properties), etag: body.etag }]),
    );
  },
};
