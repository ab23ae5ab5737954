import type { Provider } from '../../arm/rules.ts';

export const web: Provider = { namespace: 'Microsoft.Web' };
