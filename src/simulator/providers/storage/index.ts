import type { Provider } from '../../arm/rules.ts';

export const storage: Provider = { namespace: 'Microsoft.Storage' };
