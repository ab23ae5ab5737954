import { type Loaders, lazy } from '../lazy.ts';

export const databases: Loaders = {
  ...lazy(() => import('./cosmos/account.ts'), 'azure_rm_cosmosdbaccount'),
  ...lazy(() => import('./cosmos/account-info.ts'), 'azure_rm_cosmosdbaccount_info'),
  ...lazy(
    () => import('./mysql.ts'),
    'azure_rm_mysqlconfiguration',
    'azure_rm_mysqlconfiguration_info',
    'azure_rm_mysqldatabase',
    'azure_rm_mysqldatabase_info',
    'azure_rm_mysqlfirewallrule',
    'azure_rm_mysqlfirewallrule_info',
    'azure_rm_mysqlserver',
    'azure_rm_mysqlserver_info',
  ),
};
