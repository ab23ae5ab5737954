import { asObject, getAt, type JsonObject } from '../../../../common/json.ts';
import { page, type SimReply } from '../../../arm/messages.ts';
import { checkTurn } from '../../../arm/router.ts';
import type { ActionCall, TypeRules } from '../../../arm/rules.ts';
import { define } from '../define.ts';
import { emptyLists, fill, objectsAt, propertiesOf } from '../shared.ts';
import { CERTIFICATE_SECRETS, completeCertificates } from './certificates.ts';
import { checkGateway, isVersion1 } from './checks.ts';
import { COLLECTIONS, checkParts, showPartUsers, V1_COLLECTIONS, V2_COLLECTIONS } from './parts.ts';

export const applicationGateways: TypeRules = define('applicationGateways', {
  writeOnly: CERTIFICATE_SECRETS,
  defaults: {
    '.': emptyLists(...COLLECTIONS, 'privateEndpointConnections'),
    'frontendIPConfigurations[].properties': { privateIPAllocationMethod: 'Dynamic' },
    'backendAddressPools[].properties': { backendAddresses: [] },
    'backendHttpSettingsCollection[].properties': {
      cookieBasedAffinity: 'Disabled',
      pickHostNameFromBackendAddress: false,
      requestTimeout: 30,
    },
    'backendSettingsCollection[].properties': { timeout: 30 },
    'httpListeners[].properties': { hostNames: [], requireServerNameIndication: false },
    'listeners[].properties': { hostNames: [] },
    'requestRoutingRules[].properties': { ruleType: 'Basic' },
    'probes[].properties': { pickHostNameFromBackendHttpSettings: false, minServers: 0, match: {} },
    'rewriteRuleSets[].properties': { rewriteRules: [] },
    webApplicationFirewallConfiguration: {
      disabledRuleGroups: [],
      requestBodyCheck: true,
      maxRequestBodySizeInKb: 128,
      fileUploadLimitInMb: 100,
    },
  },
  since: {
    '2023-02-01': {
      '.': { defaultPredefinedSslPolicy: 'AppGwSslPolicy20150501' },
      'httpListeners[].properties': { enableHttp3: false },
    },
  },
  write(write) {
    const { body, properties } = write;
    checkParts(write);
    checkGateway(write);
    completeCertificates(write);
    fill(properties, { '.': emptyLists(...(isVersion1(body) ? V1_COLLECTIONS : V2_COLLECTIONS)) });
    asObject(properties.sku).family = isVersion1(body) ? 'Generation_1' : 'Generation_2';
    // Any write starts a stopped gateway.
    properties.operationalState = 'Running';
  },
  view: showPartUsers,
  actions: {
    'POST start': (call) => switchTo('Running', call),
    'POST stop': (call) => switchTo('Stopped', call),
    'GET privateLinkResources': ({ request, stored: { id, type, body } }) =>
      page(request, objectsAt(body, 'properties.frontendIPConfigurations').filter(hasPrivateLink), ({ name = '' }) => ({
        name,
        id: `${id}/privateLinkResources/${name}`,
        type: `${type}/privateLinkResources`,
        properties: { groupId: name, requiredMembers: [name], requiredZoneNames: [] },
      })),
  },
});

function hasPrivateLink(frontend: JsonObject): boolean {
  return getAt(frontend, 'properties.privateLinkConfiguration') !== undefined;
}

function switchTo(operationalState: string, { cloud, request, stored: { id } }: ActionCall): SimReply {
  checkTurn(cloud, request);
  const finish = (): void => void cloud.store.change(id, ({ body }) => Object.assign(propertiesOf(body), { operationalState }));
  return cloud.operations.start(request, { id, answer: { status: 202, poll: 'both', empty: true }, state: 'Updating', finish });
}
