import { databases, type FirewallRule } from '../../../generated/databases.ts';
import { info, type JsonObject, manage, resource } from '../../../kit/index.ts';
import { rangeOptions } from '../single-server/firewall-rule.ts';
import { childExample, childFilters, describeChild, inServer } from '../single-server/product.ts';

const rule = resource({ type: databases.flexibleFirewallRule, address: inServer('rule'), options: rangeOptions });

function describe(body: FirewallRule): JsonObject {
  return { ...describeChild(body), ...rule.describe(body) };
}

export const azure_rm_postgresqlflexiblefirewallrule = manage(rule, {
  summary: 'Manage a firewall rule of a PostgreSQL flexible server',
  examples: childExample(
    'Let the office in',
    'azure_rm_postgresqlflexiblefirewallrule',
    'name: office',
    'start_ip_address: 203.0.113.1',
    'end_ip_address: 203.0.113.9',
  ),
  returns: { firewall_rule: 'The rule.' },
  result: ({ after }) => ({ firewall_rule: after && describe(after) }),
});

export const azure_rm_postgresqlflexiblefirewallrule_info = info(rule, {
  summary: 'Get the firewall rules of a PostgreSQL flexible server',
  examples: childExample("List a server's rules", 'azure_rm_postgresqlflexiblefirewallrule_info'),
  returns: { firewall_rules: 'The rules found.' },
  options: childFilters('rule'),
  under: 'firewall_rules',
  describe,
});
