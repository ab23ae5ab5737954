import type { Provider } from '../../arm/rules.ts';

export const managedServices: Provider = { namespace: 'Microsoft.ManagedServices' };
