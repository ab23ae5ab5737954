import { textAt } from '../../../common/json.ts';
import { refuse } from '../../arm/errors.ts';
import { parsePath } from '../../arm/paths.ts';
import type { Provider } from '../../arm/rules.ts';

/** The partner services that can receive logs. */
const PARTNERS = /^(Microsoft\.(Datadog|Elastic|Logz)|(Dynatrace|NewRelic)\.Observability)\//i;

export const insights: Provider = {
  namespace: 'Microsoft.Insights',
  types: [
    {
      type: 'Microsoft.Insights/diagnosticSettings',
      write({ properties }) {
        const partner = textAt(properties, 'marketplacePartnerId');
        if (partner && !PARTNERS.test(parsePath(partner).type)) {
          refuse(400, 'BadRequest', `The resource type '${parsePath(partner).type}' is not a marketplace resource.`);
        }
      },
    },
  ],
};
