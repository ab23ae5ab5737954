import type { Provider } from '../../arm/rules.ts';

export const postgresql: Provider = { namespace: 'Microsoft.DBforPostgreSQL' };
