import type { Provider } from '../../arm/rules.ts';

export const authorization: Provider = { namespace: 'Microsoft.Authorization' };
