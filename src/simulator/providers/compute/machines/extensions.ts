import { getAt } from '../../../../common/json.ts';
import { applyDefaults } from '../../../arm/envelope.ts';
import { parsePath } from '../../../arm/paths.ts';
import type { TypeRules, Write } from '../../../arm/rules.ts';
import { expands, objectAt } from '../bodies.ts';
import { INSTANCE, MACHINE } from '../names.ts';
import { notAllowed, refuseChanges, required } from '../refusals.ts';
import { extensionView } from './instance-view.ts';
import { requireRunning } from './power.ts';

// There is no guest, so extensions and run commands succeed without doing anything.

export const EXTENSION_SECRETS = ['properties.protectedSettings'];

export function completeExtension(write: Write): void {
  const { properties, sent } = write;
  for (const key of ['publisher', 'type', 'typeHandlerVersion']) required(properties, key);
  refuseChanges(write, ['properties.publisher', 'properties.type']);
  properties.autoUpgradeMinorVersion ??= false;
  // An update keeps what it omits, but settings are one value and are replaced whole.
  for (const key of ['settings', 'protectedSettings']) properties[key] = getAt(sent, `properties.${key}`) ?? properties[key];
  delete properties.instanceView;
}

function requireAgent({ cloud, path, body }: Write): void {
  const machine = cloud.store.get(path.parent);
  if (!machine) return;
  requireRunning(machine, 'modify extensions');
  if (getAt(machine.body, 'properties.osProfile.allowExtensionOperations') === false) {
    notAllowed('This operation cannot be performed when extension operations are disallowed.');
  }
  body.location ??= machine.body.location;
}

const extensionRules: Omit<TypeRules, 'type'> = {
  putMerges: true,
  writeOnly: EXTENSION_SECRETS,
  write(write) {
    requireAgent(write);
    completeExtension(write);
  },
  view(body, { cloud, query }) {
    if (expands(query, 'instanceView')) objectAt(body, 'properties').instanceView = extensionView(cloud, body);
  },
  checkRemoval({ cloud, stored, withGroup }) {
    const machine = cloud.store.get(parsePath(stored.id).parent);
    if (machine && !withGroup) requireRunning(machine, 'modify extensions');
  },
};

const runCommandRules: Omit<TypeRules, 'type'> = {
  writeOnly: ['properties.protectedParameters', 'properties.runAsPassword'],
  write(write) {
    requireAgent(write);
    required(write.properties, 'source');
    applyDefaults(write.properties, { asyncExecution: false, timeoutInSeconds: 0, treatFailureAsDeploymentFailure: false });
    write.internal.ranAt = write.cloud.now().toISOString();
  },
  view(body, { query, stored: { internal } }) {
    if (!expands(query, 'instanceView')) return;
    const outcome = { executionState: 'Succeeded', executionMessage: 'Execution completed', exitCode: 0, output: '', error: '' };
    objectAt(body, 'properties').instanceView = { ...outcome, startTime: internal.ranAt, endTime: internal.ranAt };
  },
};

export const guestChildren: TypeRules[] = [MACHINE, INSTANCE].flatMap((parent) => [
  { type: `${parent}/extensions`, ...extensionRules },
  { type: `${parent}/runCommands`, ...runCommandRules },
]);
