import { asObject, getAt, type JsonObject, setAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { stableHex } from '../../arm/chance.ts';
import type { Cloud } from '../../arm/cloud.ts';
import { refuse } from '../../arm/errors.ts';
import { ok, type SimReply } from '../../arm/messages.ts';
import { checkTurn } from '../../arm/router.ts';
import type { ActionCall, TypeRules, View } from '../../arm/rules.ts';
import type { Link, Stored } from '../../arm/store.ts';

const STATE = 'properties.privateLinkServiceConnectionState';

/** The entries of private endpoints that lead here. Each holds its connection's state for both sides. */
function entriesFor(cloud: Cloud, { id }: Stored): Link[] {
  return cloud.store
    .linksTo(id)
    .filter(
      ({ pattern, holder }) =>
        pattern === 'properties.privateLinkServiceId' && getAt(holder, `${STATE}.status`) !== 'Disconnected',
    );
}

function summary({ id }: Stored, { owner, holder }: Link): JsonObject {
  const { status = 'Approved', description } = asObject(getAt(holder, STATE));
  const privateLinkServiceConnectionState = { status, description, actionsRequired: 'None' };
  return {
    id: `${id}/privateEndpointConnections/${holder.name}`,
    properties: { provisioningState: 'Succeeded', privateEndpoint: { id: owner.id }, privateLinkServiceConnectionState },
  };
}

export function showConnections(body: JsonObject, { cloud, stored }: View): void {
  const connections = entriesFor(cloud, stored).map((entry) => summary(stored, entry));
  if (connections.length > 0) setAt(body, 'properties.privateEndpointConnections', connections);
}

function entryOf({ cloud, stored, params: { name } }: ActionCall): Link {
  const entry = entriesFor(cloud, stored).find(({ holder }) => sameText(holder.name, name));
  return entry ?? refuse(404, 'NotFound', `The private endpoint connection '${name}' was not found.`);
}

function getConnection(call: ActionCall): SimReply {
  const [{ stored }, entry] = [call, entryOf(call)];
  const connection = summary(stored, entry);
  const type = 'Microsoft.KeyVault/vaults/privateEndpointConnections';
  return ok({
    name: entry.holder.name,
    type,
    location: stored.body.location,
    etag: stableHex(32, JSON.stringify(connection)),
    ...connection,
  });
}

function setState(call: ActionCall, state: JsonObject): void {
  const { owner, holder } = entryOf(call);
  checkTurn(call.cloud, call.request);
  call.cloud.store.change(owner.id, ({ body }) => {
    const entries = Object.values(asObject(body.properties)).flat().map(asObject);
    setAt(entries.find(({ id }) => id === holder.id) ?? {}, STATE, { ...state, actionsRequired: 'None' });
  });
}

export function privateLinkActions(groupId: string, zone: string): TypeRules['actions'] {
  return {
    'GET privateLinkResources'({ stored: { id, type } }) {
      const properties = { groupId, requiredMembers: ['default'], requiredZoneNames: [zone] };
      return ok({
        value: [{ id: `${id}/privateLinkResources/${groupId}`, name: groupId, type: `${type}/privateLinkResources`, properties }],
      });
    },
    'GET privateEndpointConnections': ({ cloud, stored }) =>
      ok({ value: entriesFor(cloud, stored).map((entry) => summary(stored, entry)) }),
    'GET privateEndpointConnections/:name': getConnection,
    'PUT privateEndpointConnections/:name'(call) {
      const state = asObject(getAt(call.request.body, STATE));
      if (state.status !== 'Approved' && state.status !== 'Rejected')
        refuse(400, 'BadRequest', 'The status must be Approved or Rejected.');
      setState(call, state);
      return getConnection(call);
    },
    'DELETE privateEndpointConnections/:name'(call) {
      setState(call, { status: 'Disconnected' });
      return { status: 200 };
    },
  };
}
