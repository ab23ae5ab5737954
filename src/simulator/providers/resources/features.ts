import { asObject, type JsonObject, textAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { ok, type SimReply } from '../../arm/messages.ts';
import type { Provider, RouteCall } from '../../arm/rules.ts';
import { saveSetting, settingsOf } from './subscriptions.ts';

// There is no catalogue of preview features: any name can be registered, and lists hold those that were.

const FEATURES = '/subscriptions/:subscription/providers/Microsoft.Features';
const FEATURE = `${FEATURES}/providers/:namespace/features/:name`;

const keyOf = ({ params }: RouteCall): string => `${params.namespace}/${params.name}`.toLowerCase();
const known = ({ cloud, request }: RouteCall): JsonObject => settingsOf(cloud, request.path.subscription, 'features');

function describeFeature({ request, params: { namespace, name } }: RouteCall, state: string): JsonObject {
  return {
    properties: { state },
    id: `/subscriptions/${request.path.subscription}/providers/Microsoft.Features/providers/${namespace}/features/${name}`,
    type: 'Microsoft.Features/providers/features',
    name: `${namespace}/${name}`,
  };
}

function setState(state: string): (call: RouteCall) => SimReply {
  return (call) => {
    const feature = describeFeature(call, state);
    saveSetting(call.cloud, call.request.path.subscription, ['features', keyOf(call)], feature);
    return ok(feature);
  };
}

function listFeatures(call: RouteCall): SimReply {
  const { namespace } = call.params;
  const features = Object.values(known(call)).map(asObject);
  return ok({ value: features.filter((each) => !namespace || sameText(textAt(each, 'name')?.split('/')[0], namespace)) });
}

export const featureRoutes: Provider['routes'] = {
  [`GET ${FEATURES}/features`]: listFeatures,
  [`GET ${FEATURES}/providers/:namespace/features`]: listFeatures,
  [`GET ${FEATURE}`]: (call) => ok(known(call)[keyOf(call)] ?? describeFeature(call, 'NotRegistered')),
  [`POST ${FEATURE}/register`]: setState('Registered'),
  [`POST ${FEATURE}/unregister`]: setState('Unregistered'),
};
