import { type Loaders, lazy } from '../lazy.ts';

export const databases: Loaders = {
  ...lazy(() => import('./cosmos/account.ts'), 'azure_rm_cosmosdbaccount'),
  ...lazy(() => import('./cosmos/account-info.ts'), 'azure_rm_cosmosdbaccount_info'),
  ...lazy(
    () => import('./mariadb.ts'),
    'azure_rm_mariadbconfiguration',
    'azure_rm_mariadbconfiguration_info',
    'azure_rm_mariadbdatabase',
    'azure_rm_mariadbdatabase_info',
    'azure_rm_mariadbfirewallrule',
    'azure_rm_mariadbfirewallrule_info',
    'azure_rm_mariadbserver',
    'azure_rm_mariadbserver_info',
  ),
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
  ...lazy(
    () => import('./postgresql.ts'),
    'azure_rm_postgresqlconfiguration',
    'azure_rm_postgresqlconfiguration_info',
    'azure_rm_postgresqldatabase',
    'azure_rm_postgresqldatabase_info',
    'azure_rm_postgresqlfirewallrule',
    'azure_rm_postgresqlfirewallrule_info',
    'azure_rm_postgresqlserver',
    'azure_rm_postgresqlserver_info',
  ),
  ...lazy(
    () => import('./postgresql-flexible/server.ts'),
    'azure_rm_postgresqlflexibleserver',
    'azure_rm_postgresqlflexibleserver_info',
  ),
  ...lazy(
    () => import('./postgresql-flexible/database.ts'),
    'azure_rm_postgresqlflexibledatabase',
    'azure_rm_postgresqlflexibledatabase_info',
  ),
  ...lazy(
    () => import('./postgresql-flexible/firewall-rule.ts'),
    'azure_rm_postgresqlflexiblefirewallrule',
    'azure_rm_postgresqlflexiblefirewallrule_info',
  ),
};
