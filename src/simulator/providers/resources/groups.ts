import { refuse } from '../../arm/errors.ts';
import { page, type SimReply } from '../../arm/messages.ts';
import { GROUP_TYPE } from '../../arm/paths.ts';
import type { RouteCall, TypeRules } from '../../arm/rules.ts';

export const groups: TypeRules = {
  type: GROUP_TYPE,
  answers: { create: { status: 201 }, update: { status: 200 }, delete: { status: 202, poll: 'location' } },
  write({ path }) {
    if (!/^[-\p{L}\p{N}_.()]{1,90}$/u.test(path.name) || path.name.endsWith('.')) {
      refuse(400, 'InvalidResourceGroup', `The provided resource group name '${path.name}' has invalid characters or length.`);
    }
  },
};

/** The resources of a group or subscription, without their properties. */
export function listResources({ cloud, request }: RouteCall): SimReply {
  cloud.requireParent(request.path);
  const resources = cloud.store
    .list(request.path.id)
    .filter(({ type }) => !/^Microsoft\.(Authorization\/|Resources\/deployments$)/.test(type));
  return page(request, resources, ({ body: { id, name, type, sku, kind, managedBy, location, zones, identity, plan, tags } }) => {
    return { id, name, type, sku, kind, managedBy, location, zones, identity, plan, tags };
  });
}
