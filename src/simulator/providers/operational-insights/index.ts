import type { Provider } from '../../arm/rules.ts';

export const operationalInsights: Provider = { namespace: 'Microsoft.OperationalInsights' };
