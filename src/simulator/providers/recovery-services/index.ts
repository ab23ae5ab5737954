import type { Provider } from '../../arm/rules.ts';

export const recoveryServices: Provider = { namespace: 'Microsoft.RecoveryServices' };
