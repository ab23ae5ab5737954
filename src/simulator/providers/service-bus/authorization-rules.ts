import { asArray, textAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { stableBytes } from '../../arm/chance.ts';
import { ok, type SimReply } from '../../arm/messages.ts';
import { parsePath } from '../../arm/paths.ts';
import { checkTurn } from '../../arm/router.ts';
import type { ActionCall, TypeRules } from '../../arm/rules.ts';
import type { Stored } from '../../arm/store.ts';
import { badRequest, hostOf, namespaceOf } from './namespaces.ts';

const KEY_TYPES = ['PrimaryKey', 'SecondaryKey'];

function keysOf({ id, body, internal }: Stored): SimReply {
  const { rest } = parsePath(id);
  const entity = rest.length > 4 ? `;EntityPath=${rest[3]}` : '';
  const connection = (key: unknown): string =>
    `Endpoint=sb://${hostOf(String(rest[1]))}/;SharedAccessKeyName=${body.name};SharedAccessKey=${key}${entity}`;
  return ok({
    primaryConnectionString: connection(internal.PrimaryKey),
    secondaryConnectionString: connection(internal.SecondaryKey),
    primaryKey: internal.PrimaryKey,
    secondaryKey: internal.SecondaryKey,
    keyName: body.name,
  });
}

const keyFrom = (...labels: string[]): string => stableBytes(...labels).toString('base64', 0, 32);

function regenerateKeys({ cloud, request, stored }: ActionCall): SimReply {
  const keyType =
    KEY_TYPES.find((type) => sameText(type, textAt(request.body, 'keyType'))) ??
    badRequest(`The keyType must be ${KEY_TYPES.join(' or ')}.`);
  checkTurn(cloud, request);
  const key = textAt(request.body, 'key') ?? keyFrom(stored.id, String(stored.internal[keyType]));
  return keysOf(cloud.store.save({ ...stored, internal: { ...stored.internal, [keyType]: key } }));
}

/** The shared access policies of a namespace, queue, topic or event hub. */
export function authorizationRules(ownerType: string): TypeRules {
  return {
    type: `${ownerType}/authorizationRules`,
    write(write) {
      const { id, path, body, properties, internal } = write;
      const rights = asArray(properties.rights);
      const has = (right: string): boolean => rights.some((held) => sameText(held, right));
      if (rights.length === 0) badRequest('An authorization rule needs at least one right.');
      if (has('Manage') && !(has('Listen') && has('Send'))) badRequest('The Manage right needs Listen and Send as well.');
      if (path.rest.length === 4) body.location = namespaceOf(write).location;
      for (const keyType of KEY_TYPES) internal[keyType] ??= keyFrom(id, keyType);
    },
    actions: { 'POST listKeys': ({ stored }) => keysOf(stored), 'POST regenerateKeys': regenerateKeys },
  };
}
