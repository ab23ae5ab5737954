import { SIMULATOR_ACCOUNT } from '../../../common/simulator-account.ts';
import { stableGuid } from '../../arm/chance.ts';
import type { Provider } from '../../arm/rules.ts';

export const managedIdentity: Provider = {
  namespace: 'Microsoft.ManagedIdentity',
  types: [
    {
      type: 'Microsoft.ManagedIdentity/userAssignedIdentities',
      write({ id, body, properties }) {
        body.tags ??= {};
        Object.assign(properties, {
          tenantId: SIMULATOR_ACCOUNT.tenant,
          principalId: stableGuid(id, 'principal'),
          clientId: stableGuid(id, 'client'),
        });
      },
    },
  ],
};
