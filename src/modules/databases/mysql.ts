import { databases } from '../../generated/databases.ts';
import { fail } from '../../kit/index.ts';
import { configurationModules } from './single-server/configuration.ts';
import { databaseModules } from './single-server/database.ts';
import { firewallRuleModules } from './single-server/firewall-rule.ts';
import type { Product } from './single-server/product.ts';
import { serverModules } from './single-server/server.ts';

const DEFAULT_COLLATIONS = new Map([
  ['ascii', 'ascii_general_ci'],
  ['latin1', 'latin1_swedish_ci'],
  ['utf8', 'utf8_general_ci'],
  ['utf8mb4', 'utf8mb4_general_ci'],
]);

const mysql: Product = {
  name: 'MySQL',
  modulePrefix: 'azure_rm_mysql',
  successor: 'Azure Database for MySQL flexible server',
  versions: ['5.7', '8.0'],
  oldVersions: ['5.6'],
  types: {
    server: databases.mysqlServer,
    database: databases.mysqlDatabase,
    firewallRule: databases.mysqlFirewallRule,
    configuration: databases.mysqlConfiguration,
  },
  // Azure ignores a character set that comes without a collation.
  completeEncoding(encoding) {
    const { charset, collation } = encoding;
    if (collation) encoding.charset ??= collation.split('_')[0];
    else if (charset) {
      encoding.collation = DEFAULT_COLLATIONS.get(charset.toLowerCase()) ?? fail(`charset ${charset} needs a collation as well.`);
    }
  },
};

export const [azure_rm_mysqlserver, azure_rm_mysqlserver_info] = serverModules(mysql);
export const [azure_rm_mysqldatabase, azure_rm_mysqldatabase_info] = databaseModules(mysql);
export const [azure_rm_mysqlfirewallrule, azure_rm_mysqlfirewallrule_info] = firewallRuleModules(mysql);
export const [azure_rm_mysqlconfiguration, azure_rm_mysqlconfiguration_info] = configurationModules(mysql);
