import type { Provider } from '../../arm/rules.ts';

export const containerRegistry: Provider = { namespace: 'Microsoft.ContainerRegistry' };
