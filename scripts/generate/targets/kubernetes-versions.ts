import type { JsonObject } from '../../../src/common/json.ts';
import { readRecording, recordingIndex } from '../../reference/recordings.ts';
import { writeTable } from '../output.ts';

type Minor = { version: string; isDefault?: boolean; isPreview?: boolean; capabilities: JsonObject; patchVersions: JsonObject };

const byVersion = new Intl.Collator('en', { numeric: true }).compare;

/** The newest recorded catalogue of AKS versions. The upgrades of each patch follow from the list, and are left out. */
export function generate(): void {
  const catalogues = recordingIndex()
    .filter(({ file }) => file.startsWith('containerservice/'))
    .flatMap(({ file }) => readRecording(file))
    .filter(({ url, status, trimmed }) => /\/kubernetesVersions\?/i.test(url) && status === 200 && !trimmed)
    .map(({ responseBody }) => (responseBody as { values: Minor[] }).values.toSorted((a, b) => byVersion(a.version, b.version)));
  const newest = catalogues.sort((a, b) => byVersion(a.at(-1)?.version ?? '', b.at(-1)?.version ?? '')).at(-1) ?? [];
  const rows = newest.map(({ version, isDefault, isPreview, capabilities, patchVersions }) => [
    version,
    { isDefault, isPreview, supportPlan: capabilities.supportPlan, patches: Object.keys(patchVersions).sort(byVersion) },
  ]);
  writeTable('kubernetes-versions', Object.fromEntries(rows));
}
