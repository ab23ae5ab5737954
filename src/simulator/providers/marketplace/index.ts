import type { Provider } from '../../arm/rules.ts';

export const marketplace: Provider = { namespace: 'Microsoft.MarketplaceOrdering' };
