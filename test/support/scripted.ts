import { Secrets } from '../../src/options/secrets.ts';
import { ORIGIN, World } from './world.ts';

/** Clients whose Azure is a list of replies, given in turn. */
export async function scripted(replies: Response[], args = {}, progress: (message: string) => void = () => {}) {
  const world = new World();
  world.intercept = () => replies.shift() ?? Response.json({ error: { code: 'ScriptEnded' } }, { status: 400 });
  const setting = { environment: { LAZULI_SIMULATOR: ORIGIN }, directory: '/', checkMode: false, diff: false, progress };
  const { reading, writing } = await world.runtime.connect(
    args,
    { ...setting, signal: new AbortController().signal },
    new Secrets(),
  );
  return { world, reading, client: writing as typeof reading };
}

export function reply(status: number, body?: unknown, headers: Record<string, string> = {}) {
  return body === undefined ? new Response(null, { status, headers }) : Response.json(body, { status, headers });
}
