import type { World } from '../../support/world.ts';

/** Passes each JSON reply to a read through a function. */
function rewriteReplies(world: World, rewrite: (text: string) => string) {
  world.intercept = async ({ method }, serve) => {
    const reply = await serve();
    if (method !== 'GET' || reply.status !== 200 || !reply.headers.get('content-type')?.includes('json')) return reply;
    return new Response(rewrite(await reply.text()), reply);
  };
}

/** Azure often answers with `/resourcegroups/RG/` for `/resourceGroups/rg/`. */
export function scrambleIdCase(world: World) {
  rewriteReplies(world, (text) =>
    text.replace(/\/resourceGroups\/(rg\d*)\//g, (_, group) => `/resourcegroups/${group.toUpperCase()}/`),
  );
}

/** Leaves out every object and list that lies some levels below `properties`, as a reply may for what was never set. */
export function dropBlocks(world: World, depth: number) {
  const prune = (value: any, left: number): any => {
    if (Array.isArray(value)) return value.map((item) => prune(item, left));
    if (typeof value !== 'object' || value === null) return value;
    const kept = Object.entries(value).filter(
      ([key, child]) => left > 0 || typeof child !== 'object' || ['properties', 'value'].includes(key),
    );
    return Object.fromEntries(
      kept.map(([key, child]) => [key, prune(child, ['properties', 'value'].includes(key) ? left : left - 1)]),
    );
  };
  rewriteReplies(world, (text) => JSON.stringify(prune(JSON.parse(text), depth)));
}
