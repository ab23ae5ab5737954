import type { Provider } from '../../arm/rules.ts';

export const hdInsight: Provider = { namespace: 'Microsoft.HDInsight' };
