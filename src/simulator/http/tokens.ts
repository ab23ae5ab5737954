import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import type { JsonObject } from '../../common/json.ts';
import { refuse } from '../arm/errors.ts';

export const TOKEN_LIFETIME_SECONDS = 3599;

/** Issues and checks bearer tokens. The key lives only in this process, and is never saved. */
export class TokenIssuer {
  readonly #key = randomBytes(32);
  readonly #expired = new Set<string>();

  issue(claims: JsonObject): string {
    const now = Math.floor(Date.now() / 1000);
    const payload = { iat: now, nbf: now, exp: now + TOKEN_LIFETIME_SECONDS, uti: randomUUID(), ...claims };
    const signed = [{ typ: 'JWT', alg: 'HS256' }, payload]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    return `${signed}.${this.#sign(signed)}`;
  }

  /** The claims of the token in an `Authorization` header. Refuses as Resource Manager does. */
  check(header: string | null): JsonObject {
    const token = /^Bearer (.+)$/i.exec(header ?? '')?.[1];
    if (!token)
      refuse(
        401,
        'AuthenticationFailed',
        "Authentication failed. The 'Authorization' header is missing or is not a bearer token.",
      );
    const [head, payload = '', signature] = token.split('.');
    if (signature !== this.#sign(`${head}.${payload}`)) refuse(401, 'InvalidAuthenticationToken', 'The access token is invalid.');
    const claims = JSON.parse(Buffer.from(payload, 'base64url').toString()) as JsonObject;
    if (this.#expired.has(`${header}`) || Number(claims.exp) * 1000 < Date.now()) {
      refuse(401, 'ExpiredAuthenticationToken', 'The access token has expired.');
    }
    return claims;
  }

  expire(header: string): void {
    this.#expired.add(header);
  }

  #sign(text: string): string {
    return createHmac('sha256', this.#key).update(text).digest('base64url');
  }
}
