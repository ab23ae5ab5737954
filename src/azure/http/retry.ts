import type { PipelinePolicy, PipelineResponse } from '@azure/core-rest-pipeline';
import { Failure, messageOf } from '../../common/failure.ts';
import { backoffMs, type Patience, retryAfterMs } from './waiting.ts';

const MAX_TRANSIENT_TRIES = 9;
const MAX_UNREACHABLE_TRIES = 3;
const MAX_TOKEN_RENEWALS = 4;

const TRANSIENT_STATUSES = new Set([408, 500, 502, 503, 504]);
/** Entra ID takes some seconds to replicate a new principal. */
const LAGGING = /"code":\s*"(Service)?PrincipalNotFound"/;
/** The request never left this machine. */
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH)$/;
/** The connection broke or timed out, so Azure may or may not have acted. */
const BROKEN = /^(ECONNRESET|EPIPE|ETIMEDOUT|ECONNABORTED|PARSE_ERROR|AbortError)$/;

/** When each subscription may be called again. Azure throttles by subscription, so one 429 holds back all its tasks. */
export type Throttles = Map<string, number>;

export interface RetryContext {
  patience: Patience;
  throttles: Throttles;
  /** False for a POST that must not run twice. It is sent again only after a refusal that shows it never ran. */
  repeatable: boolean;
  optional?: boolean;
  renewToken: (rejected: string | undefined) => void;
  /** Called when a try may have been applied without our seeing the answer. */
  onDoubt: () => void;
}

/** The pipeline's own policy skips a 429 without Retry-After and repeats a POST after a 500, so it is not used. */
export function retryPolicy({ patience, throttles, repeatable, optional, renewToken, onDoubt }: RetryContext): PipelinePolicy {
  return {
    name: 'lazuliRetry',
    async sendRequest(request, next) {
      const { host, pathname } = new URL(request.url);
      const scope = /^\/subscriptions\/[^/]+/i.exec(pathname)?.[0].toLowerCase() ?? host;
      const tries = { transient: 0, unreachable: 0, throttled: 0, renewed: 0 };
      for (;;) {
        const holdMs = (throttles.get(scope) ?? 0) - Date.now();
        if (holdMs > 0) await patience.wait(holdMs, `Azure to stop throttling ${scope}`);
        let response: PipelineResponse;
        try {
          response = await next(request);
        } catch (error) {
          if (error instanceof Failure || patience.signal.aborted) throw error;
          const kind = String((error as NodeJS.ErrnoException).code ?? (error as Error).name);
          const broken = BROKEN.test(kind);
          if (broken) onDoubt();
          const again = broken
            ? repeatable && ++tries.transient < MAX_TRANSIENT_TRIES
            : UNREACHABLE.test(kind) && ++tries.unreachable < MAX_UNREACHABLE_TRIES;
          const silent = !/^(ECONNRESET|EPIPE)$/.test(kind);
          if (!again || (optional && silent))
            throw networkFailure(`${request.method} ${pathname}`, host, error, broken && !repeatable);
          await patience.wait(backoffMs(tries.transient + tries.unreachable - 1), `${host} to answer`);
          continue;
        }
        const advisedMs = retryAfterMs(response.headers.get('retry-after'));
        // Network reports a clash with another operation as 429 RetryableError. That needs a new plan, not a repeat.
        if (response.status === 429 && (request.method === 'GET' || !response.bodyAsText?.includes('"RetryableError'))) {
          const until = Date.now() + Math.max(advisedMs ?? backoffMs(tries.throttled++, 60_000), 1);
          throttles.set(scope, Math.max(until, throttles.get(scope) ?? 0));
          if (patience.remainingMs <= 0) return response;
        } else if (hasExpiredToken(response) && tries.renewed++ < MAX_TOKEN_RENEWALS) {
          renewToken(request.headers.get('authorization'));
        } else if (
          response.status === 400 &&
          LAGGING.test(response.bodyAsText ?? '') &&
          ++tries.transient < MAX_TRANSIENT_TRIES
        ) {
          await patience.wait(backoffMs(tries.transient), 'a new principal to reach Resource Manager');
        } else if (TRANSIENT_STATUSES.has(response.status)) {
          onDoubt();
          if (!repeatable || ++tries.transient >= MAX_TRANSIENT_TRIES) return response;
          await patience.wait(advisedMs ?? backoffMs(tries.transient - 1), `${host} to recover from HTTP ${response.status}`);
        } else {
          return response;
        }
      }
    },
  };
}

function hasExpiredToken(response: PipelineResponse): boolean {
  return response.status === 401 && /expir/i.test(`${response.bodyAsText} ${response.headers.get('www-authenticate')}`);
}

function networkFailure(request: string, host: string, error: unknown, inDoubt: boolean): Failure {
  const advice = inDoubt
    ? 'Azure may have acted on it, so it was not sent again. Check the resource before you repeat the task.'
    : 'Check the network, HTTPS_PROXY and, for a private certificate authority, REQUESTS_CA_BUNDLE.';
  return new Failure(`No answer from ${host} to ${request}: ${messageOf(error)}. ${advice}`);
}
