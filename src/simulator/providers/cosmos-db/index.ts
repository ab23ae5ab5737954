import type { Provider } from '../../arm/rules.ts';

export const cosmosDb: Provider = { namespace: 'Microsoft.DocumentDB' };
