import { type Loaders, lazy } from '../lazy.ts';

export const identity: Loaders = {
  ...lazy(() => import('./application.ts'), 'azure_rm_adapplication', 'azure_rm_adapplication_info'),
  ...lazy(() => import('./group.ts'), 'azure_rm_adgroup', 'azure_rm_adgroup_info'),
  ...lazy(() => import('./password.ts'), 'azure_rm_adpassword', 'azure_rm_adpassword_info'),
  ...lazy(() => import('./service-principal.ts'), 'azure_rm_adserviceprincipal', 'azure_rm_adserviceprincipal_info'),
  ...lazy(() => import('./user.ts'), 'azure_rm_aduser', 'azure_rm_aduser_info'),
  ...lazy(
    () => import('./registration-assignment.ts'),
    'azure_rm_registrationassignment',
    'azure_rm_registrationassignment_info',
  ),
  ...lazy(
    () => import('./registration-definition.ts'),
    'azure_rm_registrationdefinition',
    'azure_rm_registrationdefinition_info',
  ),
  ...lazy(() => import('./role-assignment.ts'), 'azure_rm_roleassignment', 'azure_rm_roleassignment_info'),
  ...lazy(() => import('./role-definition.ts'), 'azure_rm_roledefinition', 'azure_rm_roledefinition_info'),
};
