import type { Provider } from '../../arm/rules.ts';

export const graph: Provider = { namespace: 'Microsoft.Graph' };
