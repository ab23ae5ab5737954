import { asObject, getAt, type JsonObject, mapValues, textAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { stableHex } from '../../arm/chance.ts';
import { refuse } from '../../arm/errors.ts';
import type { TypeRules, Write } from '../../arm/rules.ts';
import { ACCOUNT, invalidValue } from './common.ts';

export function completeEncryption({ cloud, properties, sent, previous }: Write): void {
  const { services, keyvaultproperties, ...encryption } = asObject(properties.encryption);
  const now = cloud.now().toISOString();
  // Queues and tables are listed only when they use the account's key, and no service can be left unencrypted.
  const listed = Object.entries(asObject(services)).filter(([, service]) => textAt(service, 'keyType') === 'Account');
  const lastEnabledTime = textAt(previous, 'properties.creationTime') ?? now;
  encryption.services = mapValues({ file: {}, blob: {}, ...Object.fromEntries(listed) }, () => ({
    keyType: 'Account',
    enabled: true,
    lastEnabledTime,
  }));
  encryption.keySource ??= 'Microsoft.Storage';
  if (sameText(encryption.keySource, 'Microsoft.Keyvault')) {
    const key = asObject(getAt(sent, 'properties.encryption.keyvaultproperties') ?? keyvaultproperties);
    if (!key.keyname || !key.keyvaulturi) invalidValue('encryption.keyvaultproperties');
    const url = `${String(key.keyvaulturi).replace(/\/$/, '')}/keys/${key.keyname}`;
    encryption.keyvaultproperties = {
      ...key,
      currentVersionedKeyIdentifier: `${url}/${key.keyversion || stableHex(32, url)}`,
      lastKeyRotationTimestamp: now,
      currentVersionedKeyExpirationTimestamp: new Date(0).toISOString(),
    };
  } else if (!sameText(encryption.keySource, 'Microsoft.Storage')) {
    refuse(400, 'UnknownEncryptionKeySource', `The encryption key source ${encryption.keySource} is unknown.`);
  }
  properties.encryption = encryption;
}

export const encryptionScopes: TypeRules = {
  type: `${ACCOUNT}/encryptionScopes`,
  putMerges: true,
  write({ cloud, properties, previous }) {
    const now = cloud.now().toISOString();
    const defaults: JsonObject = { source: 'Microsoft.Storage', state: 'Enabled' };
    const creationTime = textAt(previous, 'properties.creationTime') ?? now;
    Object.assign(properties, { ...defaults, ...properties, creationTime, lastModifiedTime: now });
    if (sameText(properties.source, 'Microsoft.KeyVault') && !getAt(properties, 'keyVaultProperties.keyUri')) {
      invalidValue('keyVaultProperties.keyUri');
    }
  },
  checkRemoval: () => refuse(405, 'MethodNotAllowed', 'An encryption scope can be disabled, but not deleted.'),
};
