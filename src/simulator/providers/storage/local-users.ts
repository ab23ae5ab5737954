import { asArray, asObject, setAt } from '../../../common/json.ts';
import { stableBytes } from '../../arm/chance.ts';
import { ok } from '../../arm/messages.ts';
import type { TypeRules } from '../../arm/rules.ts';
import { ACCOUNT, invalidValue } from './common.ts';

export const localUsers: TypeRules = {
  type: `${ACCOUNT}/localUsers`,
  putMerges: true,
  writeOnly: ['properties.sshAuthorizedKeys'],
  write({ id, path, properties }) {
    if (!/^[a-z\d]{3,64}$/.test(path.name)) invalidValue('username');
    const number = (index: number): number => stableBytes(id, 'sid').readUInt32BE(4 * index);
    properties.sid = `S-1-2-0-${[0, 1, 2].map(number).join('-')}-1000`;
    properties.hasSharedKey ??= false;
    properties.hasSshPassword ??= false;
    properties.hasSshKey ??= asArray(properties.sshAuthorizedKeys).length > 0;
    if (!properties.hasSshKey) delete properties.sshAuthorizedKeys;
  },
  actions: {
    'POST listKeys'({ stored: { id, body } }) {
      const { sshAuthorizedKeys, hasSharedKey } = asObject(body.properties);
      return ok({ sshAuthorizedKeys, sharedKey: hasSharedKey ? stableBytes(id, 'key').toString('base64') : undefined });
    },
    'POST regeneratePassword'({ cloud, stored }) {
      cloud.store.change(stored.id, ({ body }) => setAt(body, 'properties.hasSshPassword', true));
      return ok({ sshPassword: stableBytes(cloud.chance.guid()).toString('base64', 0, 24) });
    },
  },
};
