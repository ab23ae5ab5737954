import { schemaIndex } from '../../reference/schemas.ts';
import { writeTable } from '../output.ts';

/** By namespace, the types that share each newest API version. That is the newest stable one, where a type has any. */
export function generate(): void {
  const rows: Record<string, Record<string, string[]>> = {};
  for (const { type, apiVersions } of Object.values(schemaIndex())) {
    const [namespace = '', ...levels] = type.split('/');
    const versions = apiVersions.toSorted();
    const newest = versions.findLast((version) => /^[\d-]+$/.test(version)) ?? versions.at(-1);
    if (!newest) continue;
    const spelled = Object.keys(rows).find((known) => known.toLowerCase() === namespace.toLowerCase()) ?? namespace;
    const row = rows[spelled] ?? {};
    rows[spelled] = { ...row, [newest]: [...(row[newest] ?? []), levels.join('/')] };
  }
  writeTable('api-versions', rows);
}
