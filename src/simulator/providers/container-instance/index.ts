import type { Provider } from '../../arm/rules.ts';

export const containerInstance: Provider = { namespace: 'Microsoft.ContainerInstance' };
