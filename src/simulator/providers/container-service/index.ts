import type { Provider } from '../../arm/rules.ts';

export const containerService: Provider = { namespace: 'Microsoft.ContainerService' };
