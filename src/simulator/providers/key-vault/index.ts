import type { Provider } from '../../arm/rules.ts';

export const keyVault: Provider = { namespace: 'Microsoft.KeyVault' };
