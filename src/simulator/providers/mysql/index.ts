import type { Provider } from '../../arm/rules.ts';

export const mysql: Provider = { namespace: 'Microsoft.DBforMySQL' };
