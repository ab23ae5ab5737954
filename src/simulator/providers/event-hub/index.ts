import { asObject } from '../../../common/json.ts';
import type { Provider } from '../../arm/rules.ts';
import { fill } from '../container-service/common.ts';
import { authorizationRules } from '../service-bus/authorization-rules.ts';
import { checkNameAvailability, namespaceRules, networkRuleSets } from '../service-bus/namespaces.ts';
import { hubs } from './hubs.ts';

const NAMESPACES = 'Microsoft.EventHub/namespaces';

const namespaces = namespaceRules(NAMESPACES, ({ body, properties }, sku) => {
  fill(asObject(body.sku), { capacity: 1 });
  fill(properties, { isAutoInflateEnabled: false, maximumThroughputUnits: 0, kafkaEnabled: sku !== 'Basic' });
});

export const eventHub: Provider = {
  namespace: 'Microsoft.EventHub',
  types: [namespaces, hubs, networkRuleSets(NAMESPACES), ...[NAMESPACES, hubs.type].map(authorizationRules)],
  routes: { 'POST /subscriptions/:subscription/providers/Microsoft.EventHub/checkNameAvailability': checkNameAvailability },
};
