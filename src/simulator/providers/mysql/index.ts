import type { Provider } from '../../arm/rules.ts';
import { flexibleDatabases, flexibleServers } from './flexible-servers.ts';
import { PARAMETERS } from './parameters.ts';
import { databaseRules, firewallRules, parameterRules } from './server-children.ts';
import { singleServers } from './single-servers.ts';

const NAMESPACE = 'Microsoft.DBforMySQL';
const [SINGLE, FLEXIBLE] = [`${NAMESPACE}/servers`, `${NAMESPACE}/flexibleServers`];

export const mysql: Provider = {
  namespace: NAMESPACE,
  types: [
    singleServers({
      type: SINGLE,
      domain: 'mysql.database.azure.com',
      versions: ['5.7', '5.6', '8.0'],
      systemDatabases: {
        information_schema: { charset: 'utf8', collation: 'utf8_general_ci' },
        mysql: { charset: 'latin1', collation: 'latin1_swedish_ci' },
        performance_schema: { charset: 'utf8', collation: 'utf8_general_ci' },
        sys: { charset: 'utf8', collation: 'utf8_general_ci' },
      },
      parameters: PARAMETERS,
    }),
    databaseRules(SINGLE, { charset: 'latin1', collation: 'latin1_swedish_ci' }),
    firewallRules(SINGLE),
    parameterRules(SINGLE, PARAMETERS),
    flexibleServers,
    flexibleDatabases,
    firewallRules(FLEXIBLE),
  ],
};
