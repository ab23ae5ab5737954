import type { Provider } from '../../arm/rules.ts';

export const eventHub: Provider = { namespace: 'Microsoft.EventHub' };
