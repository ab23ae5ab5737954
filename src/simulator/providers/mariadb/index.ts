import type { Provider } from '../../arm/rules.ts';

export const mariadb: Provider = { namespace: 'Microsoft.DBforMariaDB' };
