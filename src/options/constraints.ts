import type { JsonObject } from '../common/json.ts';
import { pythonText } from './python.ts';
import type { Constraints } from './spec.ts';

/** The broken rules, in Ansible's words. `given` is what the task set; `values` adds the defaults. */
export function brokenConstraints(constraints: Constraints, given: ReadonlySet<string>, values: JsonObject): string[] {
  const missing = (names: string[]): string[] => names.filter((name) => values[name] === undefined);
  const problems: string[] = [];
  for (const names of constraints.mutuallyExclusive ?? []) {
    if (names.filter((name) => given.has(name)).length > 1)
      problems.push(`parameters are mutually exclusive: ${names.join('|')}`);
  }
  for (const names of constraints.requiredTogether ?? []) {
    if (![0, names.length].includes(missing(names).length))
      problems.push(`parameters are required together: ${names.join(', ')}`);
  }
  for (const names of constraints.requiredOneOf ?? []) {
    if (missing(names).length === names.length) problems.push(`one of the following is required: ${names.join(', ')}`);
  }
  for (const [name, value, needed, anyOne] of constraints.requiredIf ?? []) {
    const absent = missing(needed);
    if (values[name] === value && absent.length >= (anyOne ? needed.length : 1)) {
      problems.push(
        `${name} is ${pythonText(value)} but ${anyOne ? 'any' : 'all'} of the following are missing: ${absent.join(', ')}`,
      );
    }
  }
  for (const [name, needed] of Object.entries(constraints.requiredBy ?? {})) {
    if (values[name] !== undefined && missing(needed).length > 0) {
      problems.push(`missing parameter(s) required by '${name}': ${missing(needed).join(', ')}`);
    }
  }
  return problems;
}
