import { asArray, asObject, getAt, isObject, type JsonObject, setAt, textAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { stableGuid } from '../../arm/chance.ts';
import type { Cloud } from '../../arm/cloud.ts';
import { refuse } from '../../arm/errors.ts';
import { ok } from '../../arm/messages.ts';
import { checkTurn } from '../../arm/router.ts';
import type { ActionCall, TypeRules } from '../../arm/rules.ts';
import type { Stored } from '../../arm/store.ts';
import { ACCOUNT, invalidValue } from './common.ts';
import { SUFFIX, servicesOf, skuOf } from './offers.ts';

const STATE = 'properties.privateLinkServiceConnectionState';
const GROUPS = ['blob', 'table', 'queue', 'file', 'web', 'dfs'];

/** The entry of a private endpoint that leads to an account. It holds the state for both sides. */
function requestIn(endpoint: JsonObject, accountId: string): JsonObject | undefined {
  const { privateLinkServiceConnections: automatic, manualPrivateLinkServiceConnections: manual } = asObject(endpoint.properties);
  return [...asArray(automatic), ...asArray(manual)]
    .filter(isObject)
    .find((entry) => sameText(getAt(entry, 'properties.privateLinkServiceId'), accountId));
}

export function connectionsOf(cloud: Cloud, account: Stored): JsonObject[] {
  const owners = new Set(cloud.store.linksTo(account.id).map(({ owner }) => owner));
  return [...owners].flatMap((endpoint) => {
    const entry = sameText(endpoint.type, 'Microsoft.Network/privateEndpoints') && requestIn(endpoint.body, account.id);
    if (!entry) return [];
    const { status = 'Approved', description, actionsRequired = 'None' } = asObject(getAt(entry, STATE));
    const name = `${account.body.name}.${stableGuid(endpoint.id, 'connection')}`;
    const properties = {
      provisioningState: 'Succeeded',
      privateEndpoint: { id: endpoint.id },
      privateLinkServiceConnectionState: { status, description, actionRequired: actionsRequired },
    };
    const id = `${account.id}/privateEndpointConnections/${name}`;
    return status === 'Disconnected' ? [] : { id, name, type: `${ACCOUNT}/privateEndpointConnections`, properties };
  });
}

function connectionNamed({ cloud, stored, params }: ActionCall): JsonObject | undefined {
  return connectionsOf(cloud, stored).find(({ name }) => sameText(name, params.name));
}

function requireConnection(call: ActionCall): JsonObject {
  return connectionNamed(call) ?? refuse(404, 'ResourceNotFound', `The connection ${call.params.name} was not found.`);
}

function setState({ cloud, request, stored }: ActionCall, connection: JsonObject, state: JsonObject): void {
  checkTurn(cloud, request);
  cloud.store.change(textAt(connection, 'properties.privateEndpoint.id') ?? '', ({ body }) =>
    setAt(requestIn(body, stored.id) ?? {}, STATE, { ...state, actionsRequired: 'None' }),
  );
}

export const privateLinkActions: TypeRules['actions'] = {
  'GET privateLinkResources'({ stored: { id, body } }) {
    const offered = GROUPS.filter((service) => servicesOf(body).includes(service));
    const value = offered.flatMap((service) =>
      [service, ...(skuOf(body).readableSecondary && service !== 'file' ? [`${service}_secondary`] : [])].map((name) => ({
        id: `${id}/privateLinkResources/${name}`,
        name,
        type: `${ACCOUNT}/privateLinkResources`,
        properties: { groupId: name, requiredMembers: [name], requiredZoneNames: [`privatelink.${service}.${SUFFIX}`] },
      })),
    );
    return ok({ value });
  },
  'GET privateEndpointConnections': ({ cloud, stored }) => ok({ value: connectionsOf(cloud, stored) }),
  'GET privateEndpointConnections/:name': (call) => ok(requireConnection(call)),
  'PUT privateEndpointConnections/:name'(call) {
    const { status, description } = asObject(getAt(call.request.body, STATE));
    if (status !== 'Approved' && status !== 'Rejected') invalidValue('privateLinkServiceConnectionState.status');
    setState(call, requireConnection(call), { status, description });
    return ok(requireConnection(call));
  },
  'DELETE privateEndpointConnections/:name'(call) {
    const connection = connectionNamed(call);
    if (connection) setState(call, connection, { status: 'Disconnected' });
    return { status: connection ? 200 : 204 };
  },
};
