import { type Exchange, readRecording, recordingIndex } from '../../../scripts/reference/recordings.ts';
import { parsePath } from '../../../src/simulator/arm/paths.ts';
import { errorReply, type World } from '../../support/world.ts';

const MOST_PER_TYPE = 120;

export interface RecordedReply {
  file: string;
  path: string;
  body: any;
  /** The whole scenario, nearest exchanges first. */
  around: () => Exchange[];
}

let byType: Map<string, RecordedReply[]> | undefined;

const pathOf = (url: string) => decodeURIComponent(new URL(url).pathname).replace(/\/+/g, '/');

/** Settled GET replies of a type, spread evenly over all the recordings. */
export function recordedReplies(type: string): RecordedReply[] {
  byType ??= indexReplies();
  const all = byType.get(type.toLowerCase()) ?? [];
  return all.filter((_, index) => index % Math.ceil(all.length / MOST_PER_TYPE) === 0);
}

function indexReplies() {
  const found = new Map<string, RecordedReply[]>();
  for (const { file } of recordingIndex()) {
    const exchanges = readRecording(file).filter(({ url }) => url.startsWith('https://management.azure.com/'));
    for (const [at, { method, status, url, trimmed, responseBody }] of exchanges.entries()) {
      const body: any = responseBody;
      if (method !== 'GET' || status !== 200 || trimmed || typeof body?.id !== 'string') continue;
      const { type, isList, id } = parsePath(pathOf(url));
      if (isList || !/^succeeded$/i.test(body.properties?.provisioningState ?? 'Succeeded')) continue;
      const around = () =>
        [...exchanges.entries()].sort(([a], [b]) => Math.abs(a - at) - Math.abs(b - at)).map(([, exchange]) => exchange);
      if (!found.has(type.toLowerCase())) found.set(type.toLowerCase(), []);
      found.get(type.toLowerCase())?.push({ file, path: id, body, around });
    }
  }
  return found;
}

/**
 * A world whose Azure is one recording, with the simulator only signing in. A read that was not recorded gets 404,
 * except that a list below the resource is empty.
 */
export function answerFromRecording(world: World, reply: RecordedReply) {
  const exchanges = reply.around().filter(({ status }) => status === 200);
  world.intercept = ({ method, path }) => {
    const match = exchanges.find((each) => each.method === method && pathOf(each.url).toLowerCase() === path.toLowerCase());
    if (match) return Response.json(match.responseBody);
    const isOwnList = method === 'GET' && parsePath(path).isList && path.toLowerCase().startsWith(reply.path.toLowerCase());
    return isOwnList ? Response.json({ value: [] }) : errorReply(404, 'ResourceNotFound', 'This was not recorded.');
  };
}
