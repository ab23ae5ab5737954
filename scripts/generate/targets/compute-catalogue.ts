import { asArray, getAt, type JsonObject, textAt } from '../../../src/common/json.ts';
import { type Exchange, readRecording, recordingIndex } from '../../reference/recordings.ts';
import { writeTable } from '../output.ts';

const IMAGE_ID = /\/Publishers\/([^/]+)\/ArtifactTypes\/VMImage\/Offers\/([^/]+)\/Skus\/([^/]+)\/Versions\/([^/]+)$/i;
const GIGABYTE = 2 ** 30;
const VERSIONS_KEPT = 3;

/** Machine sizes, default quotas and marketplace images. */
export function generate(): void {
  const listed = (name: string): JsonObject[] =>
    readRecording(`_catalog/compute-locations-${name}.jsonl.gz`).flatMap(
      ({ responseBody }) => asArray(getAt(responseBody, 'value')) as JsonObject[],
    );
  const sizes = [...listed('eastus-vmsizes'), ...listed('westus-vmsizes')].map((size) => [
    size.name,
    [size.numberOfCores, size.memoryInMB, size.maxDataDiskCount, size.resourceDiskSizeInMB],
  ]);
  writeTable('compute-sizes', Object.fromEntries(sizes));
  const quotas = listed('westus-usages')
    .filter((usage) => !/Family$/i.test(textAt(usage, 'name.value') ?? ''))
    .map((usage) => [textAt(usage, 'name.value'), [textAt(usage, 'name.localizedValue'), usage.limit]]);
  writeTable('compute-quotas', Object.fromEntries(quotas));
  const files = recordingIndex().filter(({ file }) => file.startsWith('compute/'));
  writeTable('compute-images', imageRows(files.flatMap(({ file }) => readRecording(file))));
}

function imageRows(exchanges: Exchange[]): Record<string, JsonObject> {
  const rows = new Map<string, JsonObject & { versions: string[] }>();
  // An image's id repeats the caller's spelling, while the lists have Azure's own.
  const lists = exchanges.filter(({ url }) => /\/(publishers|offers|skus)\?/i.test(url));
  const names = lists.flatMap(({ responseBody }) => asArray(responseBody).map((each) => String(textAt(each, 'name'))));
  const used = exchanges.flatMap(({ responseBody }) => textAt(responseBody, 'id')?.match(IMAGE_ID)?.slice(1, 3) ?? []);
  const capitalised = used.filter((name) => /[A-Z][a-z]/.test(name));
  const spellings = new Map([...capitalised, ...names].map((name) => [name.toLowerCase(), name]));
  const spelled = (name = ''): string => spellings.get(name.toLowerCase()) ?? name;
  for (const { responseBody } of exchanges) {
    const [, publisher, offer, sku, version] = textAt(responseBody, 'id')?.match(IMAGE_ID) ?? [];
    if (!version) continue;
    const key = `${publisher}:${offer}:${sku}`.toLowerCase();
    const facts = getAt(responseBody, 'properties');
    const bytes = getAt(facts, 'osDiskImage.sizeInBytes');
    const features = asArray(getAt(facts, 'features')).map((each) => [textAt(each, 'name'), textAt(each, 'value')]);
    const versions = [...new Set([...(rows.get(key)?.versions ?? []), version])];
    rows.set(key, {
      publisher: spelled(publisher),
      offer: spelled(offer),
      sku: spelled(sku),
      versions: versions.sort(new Intl.Collator('en', { numeric: true }).compare).slice(-VERSIONS_KEPT),
      osType: textAt(facts, 'osDiskImage.operatingSystem'),
      sizeGB: bytes ? Math.floor(Number(bytes) / GIGABYTE) : getAt(facts, 'osDiskImage.sizeInGb'),
      generation: textAt(facts, 'hyperVGeneration') ?? 'V1',
      features: Object.fromEntries(features),
      plan: getAt(facts, 'plan'),
    });
  }
  // Canonical publishes each build for both generations, under SKUs that differ only in this suffix.
  for (const [key, row] of [...rows]) {
    const twin = key.match(/^(canonical:0001-.*)-gen2$/)?.[1];
    if (!twin || rows.has(twin)) continue;
    const features = { ...(row.features as JsonObject), SecurityType: undefined };
    rows.set(twin, { ...row, sku: String(row.sku).replace(/-gen2$/, ''), generation: 'V1', features });
  }
  return Object.fromEntries([...rows].sort(([a], [b]) => a.localeCompare(b)));
}
