import type { Provider } from '../../arm/rules.ts';
import { clusters } from './clusters.ts';

export const hdInsight: Provider = { namespace: 'Microsoft.HDInsight', types: [clusters] };
