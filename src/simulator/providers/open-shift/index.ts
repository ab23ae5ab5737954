import type { Provider } from '../../arm/rules.ts';
import { openShiftClusters } from './clusters.ts';

export const openShift: Provider = { namespace: 'Microsoft.RedHatOpenShift', types: [openShiftClusters] };
