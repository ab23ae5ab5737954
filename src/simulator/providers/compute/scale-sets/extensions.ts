import { asObject, type JsonObject, objectsAt } from '../../../../common/json.ts';
import { sameText } from '../../../../common/text.ts';
import type { Cloud } from '../../../arm/cloud.ts';
import { parsePath } from '../../../arm/paths.ts';
import type { TypeRules } from '../../../arm/rules.ts';
import type { Stored } from '../../../arm/store.ts';
import { completeExtension, EXTENSION_SECRETS } from '../machines/extensions.ts';
import { SCALE_SET } from '../names.ts';
import { PROFILE } from './members.ts';

// An extension is both an entry in the set's profile and a child resource. A write to either reaches the other.

const TYPE = `${SCALE_SET}/extensions`;
const EXTENSIONS = `${PROFILE}.extensionProfile.extensions`;

export function mirrorExtensions(cloud: Cloud, set: Stored): void {
  for (const { id } of cloud.store.list(`${set.id}/extensions`)) cloud.store.delete(id);
  for (const { name, properties } of objectsAt(set.body, EXTENSIONS)) {
    const id = `${set.id}/extensions/${name}`;
    const body = { name, id, type: TYPE, properties: { ...asObject(properties), provisioningState: 'Succeeded' } };
    cloud.store.save({ id, type: TYPE, body, internal: {} });
  }
}

function replaceInProfile(cloud: Cloud, id: string, replacement: JsonObject[]): void {
  const { parent, name } = parsePath(id);
  const set = cloud.find(parent);
  if (!set) return;
  const extensions = objectsAt(set, EXTENSIONS);
  const at = extensions.findIndex((each) => sameText(each.name, name));
  extensions.splice(at < 0 ? extensions.length : at, 1, ...replacement);
  cloud.put(parent, { properties: { virtualMachineProfile: { extensionProfile: { extensions } } } }, { method: 'PATCH' });
}

export const scaleSetExtensions: TypeRules = {
  type: TYPE,
  putMerges: true,
  writeOnly: EXTENSION_SECRETS,
  write: completeExtension,
  written: ({ cloud, properties }, { id, body }) => replaceInProfile(cloud, id, [{ name: body.name, properties }]),
  removed: ({ cloud, stored }) => replaceInProfile(cloud, stored.id, []),
};
