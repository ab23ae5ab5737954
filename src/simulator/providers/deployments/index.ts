import type { Provider } from '../../arm/rules.ts';

export const deployments: Provider = { namespace: 'Microsoft.Resources' };
