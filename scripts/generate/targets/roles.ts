import { asArray, getAt, textAt } from '../../../src/common/json.ts';
import { readRecording } from '../../reference/recordings.ts';
import { writeTable } from '../output.ts';

/** Longer lists would make up most of the table, and the simulator enforces no permission. */
const MOST_ACTIONS = 12;

/** Azure's built-in roles by id: each one's name, and the permissions of the commonest. */
export function generate(): void {
  const roles = readRecording('_catalog/authorization-roledefinitions.jsonl.gz')
    .flatMap(({ responseBody }) => asArray(getAt(responseBody, 'value')))
    .filter((role) => textAt(role, 'properties.type') === 'BuiltInRole');
  const rows = roles.map((role) => {
    const [permission, ...more] = asArray(getAt(role, 'properties.permissions'));
    const lists = ['actions', 'notActions', 'dataActions', 'notDataActions']
      .map((key) => [key, asArray(getAt(permission, key))] as const)
      .filter(([, list]) => list.length > 0);
    const name = textAt(role, 'properties.roleName') ?? '';
    const common = /^(Owner|Contributor|Reader|User Access|Network Contributor|Acr|Key Vault|Storage|Managed Identity)/.test(
      name,
    );
    const short = more.length === 0 && lists.flatMap(([, list]) => list).length <= MOST_ACTIONS;
    return [textAt(role, 'name'), { name, permission: common && short ? Object.fromEntries(lists) : undefined }];
  });
  writeTable('roles', Object.fromEntries(rows));
}
