import type { JsonObject } from '../../../common/json.ts';
import { SIMULATOR_ACCOUNT } from '../../../common/simulator-account.ts';
import { sameText } from '../../../common/text.ts';
import { groupPath, lastName, parsePath } from '../../arm/paths.ts';
import { invalid, Unresolved } from '../errors.ts';
import { MANAGEMENT_GROUPS } from '../resource-ids.ts';
import type { Host } from '../scope.ts';
import { type Call, type Functions, takes } from './call.ts';

const { tenant: tenantId, objectId } = SIMULATOR_ACCOUNT;

/** The public cloud, whose host names the simulated resources have. */
const ENVIRONMENT: JsonObject = {
  name: 'AzureCloud',
  gallery: 'https://gallery.azure.com/',
  graph: 'https://graph.windows.net/',
  portal: 'https://portal.azure.com',
  graphAudience: 'https://graph.windows.net/',
  activeDirectoryDataLake: 'https://datalake.azure.net/',
  batch: 'https://batch.core.windows.net/',
  media: 'https://rest.media.azure.net',
  sqlManagement: 'https://management.core.windows.net:8443/',
  resourceManager: 'https://management.azure.com/',
  authentication: {
    loginEndpoint: 'https://login.microsoftonline.com/',
    audiences: ['https://management.core.windows.net/', 'https://management.azure.com/'],
    tenant: 'common',
    identityProvider: 'AAD',
  },
  suffixes: {
    acrLoginServer: '.azurecr.io',
    azureDatalakeAnalyticsCatalogAndJob: 'azuredatalakeanalytics.net',
    azureDatalakeStoreFileSystem: 'azuredatalakestore.net',
    azureFrontDoorEndpointSuffix: 'azurefd.net',
    keyvaultDns: '.vault.azure.net',
    sqlServerHostname: '.database.windows.net',
    storage: 'core.windows.net',
  },
};

export function notExpected(call: Call, hint: string): never {
  return invalid(`The template function '${call.name}' is not expected at this location. ${hint}`);
}

export function onlyInDefault(call: Call): Host {
  return call.scope.inDefault ? call.scope.host : notExpected(call, "It can only be used in a parameter's default value.");
}

export function subscriptionOf(call: Call): string {
  return parsePath(call.scope.host.target).subscription || notExpected(call, 'The deployment is not in a subscription.');
}

export function managementGroupOf(call: Call): string {
  const { target } = call.scope.host;
  const isGroup = target.toLowerCase().startsWith(MANAGEMENT_GROUPS.toLowerCase());
  return isGroup ? lastName(target) : notExpected(call, 'The deployment is not to a management group.');
}

function resourceGroup(call: Call): JsonObject {
  const path = parsePath(call.scope.host.target);
  if (path.group === undefined) notExpected(call, 'The deployment is not to a resource group.');
  const group = call.scope.host.describe(groupPath(path));
  if (!group) throw new Unresolved();
  return group;
}

function copyIndex(call: Call): number {
  const name = typeof call.value(0) === 'string' ? call.text(0) : undefined;
  const loop = call.scope.loops.find((each) => (name === undefined ? each.implied : sameText(each.name, name)));
  if (!loop)
    notExpected(call, name ? `There is no copy loop '${name}' here.` : 'It can only be used in a resource with copy specified.');
  return loop.index + call.integer(name === undefined ? 0 : 1, 0);
}

export const contextFunctions: Functions = {
  parameters: takes(1, 1, (call) => call.scope.names.parameter(call.text(0)), 'lookup'),
  variables: takes(1, 1, (call) => call.scope.names.variable(call.text(0)), 'lookup'),
  copyIndex: takes(0, 2, copyIndex),
  newGuid: takes(0, 0, (call) => onlyInDefault(call).newGuid()),
  deployment: takes(0, 0, (call) => call.scope.host.deployment, 'lookup'),
  deployer: takes(0, 0, () => ({ objectId, tenantId, userPrincipalName: '' })),
  environment: takes(0, 0, () => ENVIRONMENT, 'lookup'),
  resourceGroup: takes(0, 0, resourceGroup, 'lookup'),
  subscription: takes(0, 0, (call) => {
    const subscriptionId = subscriptionOf(call);
    return { id: `/subscriptions/${subscriptionId}`, subscriptionId, tenantId, displayName: 'Lazuli simulator' };
  }),
  managementGroup: takes(0, 0, (call) => {
    const name = managementGroupOf(call);
    const id = `${MANAGEMENT_GROUPS}/${name}`;
    const type = 'Microsoft.Management/managementGroups';
    return call.scope.host.describe(id) ?? { id, name, type, properties: { displayName: name, tenantId } };
  }),
  tenant: takes(0, 0, () => ({ id: `/tenants/${tenantId}`, tenantId, countryCode: 'US', displayName: 'Lazuli simulator' })),
};
