import type { Provider } from '../../arm/rules.ts';
import { configRules, publishingPolicyRules } from './config.ts';
import { SITE, SLOT } from './names.ts';
import { plans } from './plans.ts';
import { checkNameAvailability, siteRules } from './sites.ts';
import { sourceControlRules } from './source-control.ts';

export const web: Provider = {
  namespace: 'Microsoft.Web',
  types: [
    plans,
    ...[SITE, SLOT].flatMap((type) => [
      siteRules(type),
      configRules(type),
      publishingPolicyRules(type),
      sourceControlRules(type),
    ]),
  ],
  routes: { 'POST /subscriptions/:subscription/providers/Microsoft.Web/checknameavailability': checkNameAvailability },
};
