import { asObject, getAt, type JsonObject, textAt } from '../../../common/json.ts';
import { stableHex } from '../../arm/chance.ts';
import { refuse } from '../../arm/errors.ts';
import type { Removal, TypeRules, Write } from '../../arm/rules.ts';
import { VAULTS } from './vaults.ts';

// Keys and secrets, as far as Resource Manager shows them.

const RSA_OPERATIONS = ['encrypt', 'decrypt', 'sign', 'verify', 'wrapKey', 'unwrapKey'];

/** Stores a new version. Returns the vault's properties. */
function newVersion({ cloud, id, path, body, properties, internal }: Write, kind: 'key' | 'secret'): JsonObject {
  if (!/^[a-z\d-]{1,127}$/i.test(path.name)) refuse(400, 'BadRequest', `The ${kind} name '${path.name}' is invalid.`);
  const vault = cloud.find(path.parent);
  const now = Math.floor(cloud.now().getTime() / 1000);
  const uri = `${textAt(vault, 'properties.vaultUri')}${kind}s/${path.name}`;
  internal.versions = Number(internal.versions ?? 0) + 1;
  body.location = vault?.location;
  Object.assign(properties, {
    attributes: { enabled: true, ...asObject(properties.attributes), created: now, updated: now },
    [`${kind}Uri`]: uri,
    [`${kind}UriWithVersion`]: `${uri}/${stableHex(32, id, internal.versions)}`,
  });
  return asObject(vault?.properties);
}

function refuseDelete({ stored }: Removal): void {
  refuse(405, 'DeleteNotSupported', `Resource Manager cannot delete '${stored.body.name}': only the vault's own host can.`);
}

export const keys: TypeRules = {
  type: `${VAULTS.type}/keys`,
  write(write) {
    const { body, properties, previous } = write;
    // This call only creates: it leaves an existing key as it is.
    if (previous) {
      Object.assign(body, structuredClone(previous));
      return;
    }
    const vault = newVersion(write, 'key');
    const isCurve = /^EC/i.test(textAt(properties, 'kty') ?? '');
    const recoveryLevel = `${Number(vault.softDeleteRetentionInDays) < 90 ? 'Customized' : ''}Recoverable${vault.enablePurgeProtection ? '' : '+Purgeable'}`;
    const exportable = getAt(properties, 'attributes.exportable') ?? false;
    Object.assign(asObject(properties.attributes), { recoveryLevel, exportable });
    properties.keyOps ??= isCurve ? ['sign', 'verify'] : RSA_OPERATIONS;
    if (isCurve) properties.curveName ??= 'P-256';
    else properties.keySize ??= 2048;
  },
  checkRemoval: refuseDelete,
};

export const secrets: TypeRules = {
  type: `${VAULTS.type}/secrets`,
  writeOnly: ['properties.value'],
  write(write) {
    if (write.properties.value === undefined) refuse(400, 'BadRequest', 'The parameter value is required.');
    newVersion(write, 'secret');
  },
  checkRemoval: refuseDelete,
};
