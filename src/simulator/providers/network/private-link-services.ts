import { asObject, getAt, type JsonObject, setAt, textAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { stableBytes, stableGuid } from '../../arm/chance.ts';
import { refuse } from '../../arm/errors.ts';
import { ok } from '../../arm/messages.ts';
import { checkTurn } from '../../arm/router.ts';
import type { ActionCall, TypeRules, View } from '../../arm/rules.ts';
import { fill, NETWORK, objectsAt, propertiesOf } from '../network-services/shared.ts';
import { createInterface, deleteInterface, planInterface } from './managed-interfaces.ts';
import { CONNECTION_STATE, PRIVATE_ENDPOINT, requestOf } from './private-endpoints.ts';

/** The private endpoints that lead to a network resource, as that resource shows them. */
export function connectionsTo({ cloud, stored }: Pick<View, 'cloud' | 'stored'>): JsonObject[] {
  const endpoints = cloud.store
    .linksTo(stored.id)
    .map(({ owner }) => owner)
    .filter(({ type }) => type === PRIVATE_ENDPOINT);
  return endpoints.flatMap(({ id, body }) => {
    const state = getAt(requestOf(body), CONNECTION_STATE);
    if (getAt(state, 'status') === 'Disconnected') return [];
    const name = `${body.name}.${stableGuid(id, 'connection')}`;
    return {
      id: `${stored.id}/privateEndpointConnections/${name}`,
      name,
      etag: stored.body.etag,
      type: `${stored.type}/privateEndpointConnections`,
      properties: {
        provisioningState: 'Succeeded',
        privateEndpoint: { id },
        privateLinkServiceConnectionState: state,
        linkIdentifier: String(stableBytes(id).readUInt32BE()),
      },
    };
  });
}

function named(call: ActionCall): JsonObject | undefined {
  return connectionsTo(call).find(({ name }) => sameText(name, call.params.name));
}

function required(call: ActionCall): JsonObject {
  return named(call) ?? refuse(404, 'NotFound', `Resource ${call.request.path.id} not found.`);
}

function decide({ cloud, request }: ActionCall, connection: JsonObject, state: JsonObject): void {
  checkTurn(cloud, request);
  cloud.store.change(String(textAt(connection, 'properties.privateEndpoint.id')), ({ body }) =>
    setAt(requestOf(body) ?? {}, CONNECTION_STATE, { actionsRequired: 'None', ...state }),
  );
}

/** How the owner of a network resource approves, rejects or cuts off a private endpoint. */
export const connectionActions: TypeRules['actions'] = {
  'GET privateEndpointConnections': (call) => ok({ value: connectionsTo(call) }),
  'GET privateEndpointConnections/:name': (call) => ok(required(call)),
  'PUT privateEndpointConnections/:name'(call) {
    decide(call, required(call), asObject(getAt(call.request.body, CONNECTION_STATE)));
    return ok(required(call));
  },
  'DELETE privateEndpointConnections/:name'(call) {
    const connection = named(call);
    if (connection) decide(call, connection, { status: 'Disconnected' });
    return { status: connection ? 200 : 204 };
  },
};

export const privateLinkServices: TypeRules = {
  type: `${NETWORK}/privateLinkServices`,
  write(write) {
    const { id, body, properties } = write;
    if (properties.destinationIPAddress && objectsAt(properties, 'loadBalancerFrontendIpConfigurations').length > 0) {
      refuse(400, 'PrivateLinkServiceUdrIsDisabled', `${id} takes either a destination address or a load balancer's frontend.`);
    }
    fill(properties, {
      '.': { enableProxyProtocol: false, fqdns: [] },
      'ipConfigurations[].properties': { privateIPAllocationMethod: 'Dynamic', privateIPAddressVersion: 'IPv4' },
    });
    properties.alias = `${body.name}.${stableGuid(id, 'alias')}.${body.location}.azure.privatelinkservice`;
    const configurations = objectsAt(properties, 'ipConfigurations');
    const settings = configurations.map(propertiesOf);
    if (settings.length === 0) refuse(400, 'InvalidRequestFormat', `Private link service ${id} needs an IP configuration.`);
    const primary = settings.find((each) => each.primary) ?? settings[0];
    for (const each of settings) each.primary = each === primary;
    planInterface(
      write,
      configurations.map(({ name, properties }) => structuredClone({ name, properties })),
    );
  },
  written: createInterface,
  checkRemoval(removal) {
    if (removal.withGroup || connectionsTo(removal).length === 0) return;
    refuse(
      400,
      'PrivateLinkServiceWithPrivateEndpointConnectionsCannotBeDeleted',
      `${removal.stored.id} still has private endpoint connections.`,
    );
  },
  removed: deleteInterface,
  view(body, view) {
    propertiesOf(body).privateEndpointConnections = connectionsTo(view);
  },
  actions: connectionActions,
};
