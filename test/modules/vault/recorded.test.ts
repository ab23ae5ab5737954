import { expect, test } from 'vitest';
import { readRecording, recordingIndex } from '../../../scripts/reference/recordings.ts';
import { settings } from '../../../src/modules/vault/certificate-steps.ts';
import { describeShared } from '../../support/shared.ts';
import { World } from '../../support/world.ts';
import { URI } from './support.ts';

/** For each recorded reply that holds a whole object, a world that answers every call with it. */
function* recorded(collection: string) {
  const files = recordingIndex().filter(
    ({ file, types }) => file.startsWith('keyvault/') || types.includes('microsoft.keyvault/vaults'),
  );
  const whole = new RegExp(`vault\\.azure\\.net/${collection}/([\\w-]+)(/|/create|/import)?\\?`);
  for (const { url, status, method, responseBody } of files.flatMap(({ file }) => readRecording(file))) {
    const [body, name]: any[] = [responseBody, whole.exec(url)?.[1]];
    if (!name || status !== 200 || method === 'DELETE' || !body.attributes) continue;
    const world = new World();
    world.intercept = () => Response.json(body);
    yield { world, name, body };
  }
}

describeShared('restating a recorded reply plans no change', () => {
  const unchanged = async (world: World, module: string, args: object) => {
    const result = await world.run(`azure_rm_keyvault${module}`, args, { check: true });
    expect(result.changed, JSON.stringify(result.diff)).toBe(false);
    return result;
  };

  test('secrets', async () => {
    expect.hasAssertions();
    for (const { world, name, body } of recorded('secrets')) {
      const [{ secret, content_type, tags, attributes }] = (await unchanged(world, 'secret_info', { vault_uri: URI, name }))
        .secrets;
      expect(secret).toBe(body.value);
      const args = {
        secret_value: secret,
        content_type,
        tags,
        secret_valid_from: attributes.not_before,
        secret_expiry: attributes.expires,
      };
      await unchanged(world, 'secret', { keyvault_uri: URI, secret_name: name, ...args });
    }
  });

  test('keys', async () => {
    expect.hasAssertions();
    for (const { world, name, body } of recorded('keys')) {
      const [{ kid, type, attributes }] = (await unchanged(world, 'key_info', { vault_uri: URI, name })).keys;
      expect(kid).toBe(body.key.kid);
      await unchanged(world, 'key', {
        keyvault_uri: URI,
        key_name: name,
        key_type: type,
        key_attributes: { enabled: attributes.enabled },
      });
    }
  });

  test('certificates', async () => {
    expect.hasAssertions();
    for (const { world, name, body } of recorded('certificates')) {
      const { certificate } = await unchanged(world, 'certificate', {
        vault_uri: URI,
        name,
        state: 'update',
        ...settings.describe(body),
      });
      expect(certificate.policy.subject).toBe(body.policy.x509_props.subject);
    }
  });
});
