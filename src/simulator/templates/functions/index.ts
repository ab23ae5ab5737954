import type { TemplateFunction } from './call.ts';
import { cidrFunctions } from './cidr.ts';
import { collectionFunctions } from './collections.ts';
import { contextFunctions } from './context.ts';
import { dateFunctions } from './dates.ts';
import { formatFunctions } from './format.ts';
import { hashFunctions } from './hashes.ts';
import { lambdaFunctions } from './lambdas.ts';
import { logicFunctions } from './logic.ts';
import { numberFunctions } from './numbers.ts';
import { listFunction, resourceFunctions } from './resources.ts';
import { stringFunctions } from './strings.ts';

const FUNCTIONS = new Map(
  Object.entries({
    ...cidrFunctions,
    ...collectionFunctions,
    ...contextFunctions,
    ...dateFunctions,
    ...formatFunctions,
    ...hashFunctions,
    ...lambdaFunctions,
    ...logicFunctions,
    ...numberFunctions,
    ...resourceFunctions,
    ...stringFunctions,
  }).map(([name, definition]) => [name.toLowerCase(), definition]),
);

export function findFunction(name: string): TemplateFunction | undefined {
  return FUNCTIONS.get(name.toLowerCase()) ?? (/^list/i.test(name) ? listFunction : undefined);
}
