import { dirname, extname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createHttpHeaders, createPipelineRequest, type HttpClient, type PipelineResponse } from '@azure/core-rest-pipeline';
import { fail, messageOf } from '../../common/failure.ts';
import { getAt, textAt } from '../../common/json.ts';
import { readTextFile } from '../../common/text.ts';
import { parseBody } from '../http/client.ts';
import type { Environment } from '../http/transport.ts';
import { backoffMs } from '../http/waiting.ts';
import type { TokenSource } from './tokens.ts';

const INSTANCE_METADATA = 'http://169.254.169.254';
const ARC_KEY_FOLDER = '/var/opt/azcmagent/tokens';
const MAX_TRIES = 5;

/** The library fixes its endpoint once per process, from the worker's environment. Here each task's environment decides. */
export function managedIdentityTokens(
  environment: Environment,
  clientId: string | undefined,
  transport: HttpClient,
): TokenSource {
  const { address, version, headers } = endpointOf(environment);
  return async (audience, request) => {
    if (request && (request.scopes.length > 1 || request.tenant || request.claims)) {
      fail('A managed identity gives a token for one scope in its own tenant, and takes no claims.');
    }
    const query = new URLSearchParams({
      'api-version': version,
      resource: audience,
      ...(clientId ? { client_id: clientId } : {}),
    });
    const ask = (extra: Record<string, string> = {}): Promise<PipelineResponse> =>
      transport
        .sendRequest(
          createPipelineRequest({
            url: `${address}?${query}`,
            headers: createHttpHeaders({ ...headers, ...extra }),
            allowInsecureConnection: true,
            timeout: 10_000,
          }),
        )
        .catch((error) => fail(`No managed identity answers at ${address}: ${messageOf(error)}. Is this machine in Azure?`));

    let response = await ask();
    for (let tries = 1; tries < MAX_TRIES && ([404, 410, 429].includes(response.status) || response.status >= 500); tries++) {
      await sleep(backoffMs(tries));
      response = await ask();
    }
    const keyFile = /^Basic realm=(.+)$/.exec(response.headers.get('www-authenticate') ?? '')?.[1];
    if (response.status === 401 && keyFile) response = await ask({ authorization: `Basic ${arcKey(keyFile)}` });

    const body = parseBody(response.bodyAsText ?? '');
    const reason = textAt(body, 'error_description') ?? textAt(body, 'message') ?? `HTTP ${response.status}`;
    const token =
      textAt(body, 'access_token') ?? fail(`Managed identity sign-in failed: ${reason}. Check the identity and client_id.`);
    return { token, expiresAt: Number(getAt(body, 'expires_on')) * 1000 };
  };
}

function endpointOf(environment: Environment): { address: string; version: string; headers: Record<string, string> } {
  const { IDENTITY_ENDPOINT: address, IDENTITY_HEADER: header, AZURE_POD_IDENTITY_AUTHORITY_HOST: host } = environment;
  // App Service and Container Apps set both variables, Azure Arc only the first.
  if (address && header) return { address, version: '2019-08-01', headers: { 'x-identity-header': header } };
  if (address) return { address, version: '2020-06-01', headers: { metadata: 'true' } };
  return {
    address: `${host || INSTANCE_METADATA}/metadata/identity/oauth2/token`,
    version: '2018-02-01',
    headers: { metadata: 'true' },
  };
}

/** Azure Arc asks its caller to prove that it can read a file. Only the agent's own files are handed over. */
function arcKey(path: string): string {
  if (dirname(path) !== ARC_KEY_FOLDER || extname(path) !== '.key') {
    fail(`The managed identity endpoint asked for ${path}, which is not one of the Azure Arc agent's key files.`);
  }
  return readTextFile(path, 'the Azure Arc key');
}
