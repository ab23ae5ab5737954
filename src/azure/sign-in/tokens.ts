import { audienceOf, type Cloud, type Service } from '../clouds.ts';

export interface Token {
  token: string;
  expiresAt: number;
}

/** Fetches a fresh token for an audience such as `https://vault.azure.net`. */
export type TokenSource = (audience: string) => Promise<Token>;

const RENEW_EARLY_MS = 120_000;

/** The tokens of one identity. Tasks that ask at the same moment share one sign-in. */
export class Tokens {
  readonly #cloud: Cloud;
  readonly #source: TokenSource;
  readonly #held = new Map<Service, Token>();
  readonly #pending = new Map<Service, Promise<Token>>();

  constructor(cloud: Cloud, source: TokenSource) {
    this.#cloud = cloud;
    this.#source = source;
  }

  async get(service: Service): Promise<Token> {
    const held = this.#held.get(service);
    if (held && held.expiresAt - Date.now() > RENEW_EARLY_MS) return held;
    const pending =
      this.#pending.get(service) ?? this.#source(audienceOf(this.#cloud, service)).finally(() => this.#pending.delete(service));
    this.#pending.set(service, pending);
    const fresh = await pending;
    this.#held.set(service, fresh);
    return fresh;
  }

  /** Forgets the token in an `Authorization` header that Azure refused. */
  reject(header: string | undefined): void {
    for (const [service, { token }] of this.#held) if (header === `Bearer ${token}`) this.#held.delete(service);
  }
}
