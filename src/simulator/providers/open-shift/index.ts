import type { Provider } from '../../arm/rules.ts';

export const openShift: Provider = { namespace: 'Microsoft.RedHatOpenShift' };
