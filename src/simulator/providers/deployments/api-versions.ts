import { sameText } from '../../../common/text.ts';
import apiVersions from '../../generated/api-versions.json' with { type: 'json' };

const TYPES_BY_VERSION = apiVersions.rows as Record<string, Record<string, string[]>>;

/** For a type that the table lacks. The simulator serves any version. */
const ANY_VERSION = '2024-01-01';

export function newestApiVersion(type: string): string {
  const [namespace, ...levels] = type.split('/');
  const [, versions = {}] = Object.entries(TYPES_BY_VERSION).find(([name]) => sameText(name, namespace)) ?? [];
  return Object.entries(versions).find(([, types]) => types.some((each) => sameText(each, levels.join('/'))))?.[0] ?? ANY_VERSION;
}
