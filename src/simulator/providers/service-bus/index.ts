import type { Provider } from '../../arm/rules.ts';

export const serviceBus: Provider = { namespace: 'Microsoft.ServiceBus' };
