import type { Provider } from '../../arm/rules.ts';

export const resourceGraph: Provider = { namespace: 'Microsoft.ResourceGraph' };
