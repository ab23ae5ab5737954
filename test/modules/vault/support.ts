import { KeyObject, webcrypto } from 'node:crypto';
import * as x509 from '@peculiar/x509';
import { SIMULATOR_ACCOUNT } from '../../../src/common/simulator-account.ts';
import { idOf, ORIGIN, type World, worldWithGroup } from '../../support/world.ts';

export const TENANT = SIMULATOR_ACCOUNT.tenant;
export const ADMIN = SIMULATOR_ACCOUNT.objectId;
export const VAULT = idOf('Microsoft.KeyVault/vaults/safe');
export const URI = 'https://safe.vault.azure.net';
export const HSM = idOf('Microsoft.KeyVault/managedHSMs/hard');
export const HSM_URI = 'https://hard.managedhsm.azure.net';

export const putVault = (world: World, properties: object = {}) =>
  world.put(VAULT, {
    location: 'eastus',
    properties: { tenantId: TENANT, sku: { family: 'A', name: 'premium' }, ...properties },
  });

export const putHsm = (world: World) =>
  world.put(HSM, {
    location: 'eastus',
    sku: { family: 'B', name: 'Standard_B1' },
    properties: { tenantId: TENANT, initialAdminObjectIds: [ADMIN] },
  });

export function worldWithVault(properties: object = {}, options = {}) {
  const world = worldWithGroup(options);
  putVault(world, properties);
  return world;
}

/** One request to a vault's own host, by a path or a whole URL. */
export function callVault(world: World, method: string, target: string, body?: unknown) {
  const url = new URL(target, URI);
  if (!url.searchParams.has('api-version')) url.searchParams.set('api-version', '7.4');
  const authorization = `Bearer ${world.simulator.tokens.issue({ aud: url.origin.replace(/\/\/\w+\./, '//') })}`;
  return world.call(method, `${ORIGIN}/_hosts/${url.host}${url.pathname}${url.search}`, body, { authorization });
}

const ALGORITHMS = {
  EC: { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' },
  RSA: { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256', modulusLength: 2048, publicExponent: new Uint8Array([1, 0, 1]) },
};

/** A self-signed certificate, which can also sign requests. */
export async function selfSigned(name: string, type: 'EC' | 'RSA' = 'EC') {
  const signingAlgorithm = ALGORITHMS[type];
  const keys = await webcrypto.subtle.generateKey(signingAlgorithm, true, ['sign', 'verify']);
  const dates = { notBefore: new Date('2026-01-01'), notAfter: new Date('2028-01-01') };
  const made = await x509.X509CertificateGenerator.createSelfSigned({ name, keys, signingAlgorithm, ...dates });
  const key = KeyObject.from(keys.privateKey);
  const [certificate, keyPem] = [`${made.toString('pem')}\n`, key.export({ type: 'pkcs8', format: 'pem' }).toString()];
  const sign = async (csr: string) => {
    const { subject, publicKey } = new x509.Pkcs10CertificateRequest(csr);
    const fields = { subject, publicKey, issuer: name, signingKey: keys.privateKey, signingAlgorithm, ...dates };
    return `${(await x509.X509CertificateGenerator.create(fields)).toString('pem')}\n`;
  };
  return { key, keyPem, certificate, pem: keyPem + certificate, sign };
}
