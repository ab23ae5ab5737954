import { asArray, getAt, textAt } from '../../../src/common/json.ts';
import { readRecording } from '../../reference/recordings.ts';
import { writeTable } from '../output.ts';

/** Azure's regions, from its own catalogue. */
export function generate(): void {
  const regions = readRecording('_catalog/locations.jsonl.gz').flatMap(({ responseBody }) =>
    asArray(getAt(responseBody, 'value')),
  );
  const rows = regions.map((region) => [
    textAt(region, 'name'),
    {
      displayName: textAt(region, 'displayName'),
      regionalDisplayName: textAt(region, 'regionalDisplayName'),
      regionType: textAt(region, 'metadata.regionType'),
      geography: textAt(region, 'metadata.geography'),
      paired: textAt(asArray(getAt(region, 'metadata.pairedRegion'))[0], 'name'),
      zones: asArray(getAt(region, 'availabilityZoneMappings')).length,
    },
  ]);
  writeTable('locations', Object.fromEntries(rows));
}
