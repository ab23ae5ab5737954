import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SIMULATOR_ACCOUNT } from '../../src/common/simulator-account.ts';
import type { RunningSimulator } from '../../src/simulator/server.ts';
import { ANSIBLES, GROUP_TASK, play, serveSimulator } from '../support/ansible.ts';
import { scratch } from '../support/machine.ts';

const { tenant, clientId, objectId, secret } = SIMULATOR_ACCOUNT;
const URL_OF_VAULT = 'https://safe.vault.azure.net';
const VAULT_TASK = {
  azure_rm_keyvault: { resource_group: 'rg', vault_name: 'safe', vault_tenant: tenant, sku: { name: 'standard', family: 'A' } },
};

const store = (secret_name: string, secret_value: string) => ({
  azure_rm_keyvaultsecret: { keyvault_uri: URL_OF_VAULT, secret_name, secret_value },
});
const show = (name: string, expression: string) => ({ name, debug: { msg: `{{ ${expression} }}` }, ignore_errors: true });
const secretOf = (terms: string, options = '') =>
  `query('azure.azcollection.azure_keyvault_secret', ${terms}, vault_url='${URL_OF_VAULT}'${options && `, ${options}`})`;

/** A managed identity endpoint on loopback. */
async function serveIdentity({ simulator }: RunningSimulator) {
  const asked: URLSearchParams[] = [];
  const server = createServer((request, response) => {
    const query = new URL(request.url ?? '', 'http://127.0.0.1').searchParams;
    asked.push(query);
    response.end(
      JSON.stringify({ access_token: simulator.tokens.issue({ aud: query.get('resource') }), expires_on: '99999999999' }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { asked, host: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

describe.each(ANSIBLES)('the lookups on %s', (ansible) => {
  test('return values as they are, and name what is wrong', async () => {
    const { of, output } = await play(
      await serveSimulator(),
      [
        ...[GROUP_TASK, VAULT_TASK, store('plain', 'pässword'), store('sum', '{{ lookup("env", "SUM") }}')],
        { set_fact: { kept: `{{ ${secretOf("'sum'")} | first }}` } },
        show('values', secretOf("'plain', 'sum'", "tenant_id='any', cloud_type='azure'")),
        show('kept', "kept ~ '!'"),
        show('missing', secretOf("'nothing'")),
        show('cloud', secretOf("'plain'", "cloud_type='moon'")),
        show('principal', `lookup('azure.azcollection.azure_service_principal_attribute', azure_client_id='${clientId}')`),
      ],
      { ansible, env: { SUM: '{{ 6 * 7 }}' } },
    );
    expect(of('values').msg).toEqual(['pässword', '{{ 6 * 7 }}']);
    expect(of('kept').msg).toBe('{{ 6 * 7 }}!');
    expect(of('missing').msg).toContain('Failed to fetch secret nothing');
    expect(of('cloud').msg).toContain('cloud_type must be azure or usgovcloudapi');
    expect(of('principal').msg).toBe(objectId);
    expect(output).not.toContain('has no option');
  });

  test('a dry run reads a secret that it has only planned', async () => {
    const tasks = [GROUP_TASK, VAULT_TASK, store('plain', 'planned-value'), show('value', secretOf("'plain'"))];
    expect((await play(await serveSimulator(), tasks, { ansible, flags: ['--check'] })).of('value').msg).toEqual([
      'planned-value',
    ]);
  });

  test('credentials win over the managed identity, which wins over the CLI', async () => {
    const running = await serveSimulator();
    await play(running, [GROUP_TASK, VAULT_TASK, store('plain', 'some-value')], { ansible });
    const { asked, host } = await serveIdentity(running);
    const home = scratch({ 'bin/az': '#!/bin/sh\necho "the CLI was asked" >&2; exit 1' });
    const env = {
      ...{ LAZULI_SIMULATOR: '', AZURE_SECRET: '', AZURE_CLIENT_ID: '', AZURE_POD_IDENTITY_AUTHORITY_HOST: host },
      ...{ HOME: home, PATH: `${home}/bin:${process.env.PATH}` },
    };
    const tasks = [
      show('given', secretOf("'plain'", `client_id='${clientId}', secret='${secret}'`)),
      show('none', secretOf("'plain'")),
      show('again', secretOf("'plain'")),
      show('no identity', secretOf("'plain'", 'use_msi=false')),
      show('cli', secretOf("'plain'", 'use_cli=true')),
    ];
    const { of } = await play(running, tasks, { ansible, env });
    for (const name of ['given', 'none', 'again']) expect(of(name).msg).toEqual(['some-value']);
    for (const name of ['no identity', 'cli']) expect(of(name).msg).toContain('the CLI was asked');
    expect(asked.map((query) => [query.get('resource'), query.get('client_id')])).toEqual([['https://vault.azure.net', null]]);
  });
});
