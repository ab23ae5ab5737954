import { type BlobServiceProperties, storage } from '../../generated/storage.ts';
import {
  fail,
  int,
  type JsonObject,
  keyed,
  type Reader,
  resource,
  snakeCased,
  str,
  strings,
  unlessEmpty,
  wire,
} from '../../kit/index.ts';
import { unlessBlocked } from './blobs.ts';

const MAX_RULES = 5;

export const blobCors = keyed(
  wire<BlobServiceProperties>().properties.cors.corsRules,
  ['allowed_origins', 'allowed_methods', 'allowed_headers'],
  (rule) => ({
    allowed_origins: strings(rule.allowedOrigins).required(),
    allowed_methods: strings(rule.allowedMethods)
      .via((method) => method.toUpperCase(), String)
      .required(),
    max_age_in_seconds: int(rule.maxAgeInSeconds).required(),
    exposed_headers: strings(rule.exposedHeaders).required(),
    allowed_headers: strings(rule.allowedHeaders).required(),
  }),
);

const serviceId = (accountId: string | undefined): string => `${accountId}/blobServices/default`;

export const blobService = resource({
  type: storage.blobService,
  address: { account_id: str().required() },
  idOf: ({ account_id }) => serviceId(account_id),
  options: { blob_cors: blobCors },
  finish({ properties }) {
    if ((properties?.cors?.corsRules?.length ?? 0) > MAX_RULES) fail(`blob_cors can hold at most ${MAX_RULES} rules.`);
  },
});

/** The `blob_cors` of a result, which has no such key when there are no rules. */
export async function describeCors(azure: Reader, accountId: string): Promise<JsonObject> {
  const service = await unlessBlocked(azure.get(storage.blobService, serviceId(accountId)));
  return unlessEmpty(
    'blob_cors',
    service?.properties?.cors?.corsRules?.map((rule) => snakeCased(rule)),
  );
}
