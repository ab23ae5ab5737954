import { Budget } from '../../../src/simulator/templates/limits.ts';
import { Secrets } from '../../../src/simulator/templates/secrets.ts';
import { Template } from '../../../src/simulator/templates/template.ts';

export const TARGET = '/subscriptions/s/resourceGroups/g';

export function templateOf(parts: object = {}): any {
  const $schema = 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#';
  return { $schema, contentVersion: '1.0.0.0', resources: [], ...parts };
}

export function load(parts: object, parameters: object = {}) {
  return new Template(templateOf(parts), new Map(Object.entries(parameters)), {
    target: TARGET,
    deployment: { name: 'test' },
    budget: new Budget(),
    secrets: new Secrets(),
    now: () => new Date('2026-01-02T03:04:05.678Z'),
    newGuid: () => 'guid',
    describe: (id) => ({ id, name: 'g', location: 'eastus' }),
    catalogue: () => null,
  });
}

export function evaluated(value: unknown, parts: any = {}): any {
  return load({ ...parts, variables: { ...parts.variables, result: value } }).variable('result');
}
