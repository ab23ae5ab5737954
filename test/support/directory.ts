import { ORIGIN, type World } from './world.ts';

export const GRAPH = 'https://graph.microsoft.com';

/** One request to the simulator's Microsoft Graph. `target` follows `/v1.0/`, or is a whole link. */
export async function graph(world: World, method: string, target: string, body?: unknown, headers: Record<string, string> = {}) {
  const url = new URL(target, `${GRAPH}/v1.0/`);
  const authorization = `Bearer ${world.simulator.tokens.issue({ aud: GRAPH })}`;
  return world.call(method, `${ORIGIN}/_hosts/${url.host}${url.pathname}${url.search}`, body, { authorization, ...headers });
}

export const userTask = (name: string) => ({
  user_principal_name: `${name}@example.com`,
  display_name: name,
  mail_nickname: name,
  account_enabled: true,
  password_profile: 'Planted-Pa55word',
});

export const groupTask = (name: string) => ({ display_name: name, mail_nickname: name });
