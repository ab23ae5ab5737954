import { asArray, getAt, isObject, type Json, textAt } from '../../../common/json.ts';
import type { Cloud } from '../../arm/cloud.ts';
import { refuse } from '../../arm/errors.ts';
import type { SimReply } from '../../arm/messages.ts';
import { groupPath, keyOf, parsePath } from '../../arm/paths.ts';
import type { Provider, RouteCall } from '../../arm/rules.ts';
import type { Stored } from '../../arm/store.ts';

const GROUP = '/subscriptions/:subscription/resourceGroups/:group';

interface Move {
  from: string;
  to: string;
}

function checkedMoves({ cloud, request }: RouteCall): Move[] {
  const [source, target] = [groupPath(request.path), textAt(request.body, 'targetResourceGroup') ?? ''].map((id) => {
    const group = cloud.store.get(id);
    if (!group) throw cloud.missing(parsePath(id));
    cloud.guard('POST', parsePath(id));
    return group.id;
  });
  return asArray(getAt(request.body, 'resources')).map((id) => {
    const path = parsePath(String(id));
    if (keyOf(path.scope) !== keyOf(source ?? '') || path.rest.length !== 2) {
      refuse(400, 'ResourceNotTopLevel', `'${id}' is not a top-level resource of the source group.`);
    }
    const from = cloud.store.get(path.id)?.id;
    if (!from) throw cloud.missing(path);
    const to = `${target}${from.slice(path.scope.length)}`;
    if (cloud.store.get(to)) refuse(409, 'ResourceMoveValidationFailed', `The target group already has '${path.name}'.`);
    return { from, to };
  });
}

/** Gives a resource and its children their new ids, and updates what mentions them. */
function move(cloud: Cloud, { from, to }: Move): void {
  const renamed = (text: string): string =>
    `${text.toLowerCase()}/`.startsWith(`${keyOf(from)}/`) ? to + text.slice(from.length) : text;
  const rewritten = (value: Json | undefined): Json => {
    if (Array.isArray(value)) return value.map(rewritten);
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).flatMap(([key, child]) => (child === undefined ? [] : [[renamed(key), rewritten(child)]])),
      );
    return typeof value === 'string' ? renamed(value) : (value ?? null);
  };
  const family = (id: string): string[] => [id, ...cloud.store.below(id).flatMap((child) => family(child.id))];
  for (const id of new Set([...family(from), ...cloud.store.linksInto(from).map(({ owner }) => owner.id)])) {
    const stored = cloud.store.get(id);
    cloud.store.delete(id);
    if (stored) cloud.store.save(rewritten({ ...stored }) as unknown as Stored);
  }
}

function answer({ cloud, request }: RouteCall, moves: Move[]): SimReply {
  const finish = (): void => {
    for (const each of moves) move(cloud, each);
  };
  return cloud.operations.start(request, { id: groupPath(request.path), answer: { status: 202, poll: 'location' }, finish });
}

export const moveRoutes: Provider['routes'] = {
  [`POST ${GROUP}/moveResources`]: (call) => answer(call, checkedMoves(call)),
  [`POST ${GROUP}/validateMoveResources`](call) {
    checkedMoves(call);
    return answer(call, []);
  },
};
