import { asArray, getAt, textAt } from '../../../src/common/json.ts';
import { normalLocation } from '../../../src/common/text.ts';
import { readRecording } from '../../reference/recordings.ts';
import { writeTable } from '../output.ts';

/** Regions that opened after the catalogue was recorded. */
const NEWER_REGIONS = Object.fromEntries(
  [
    ['Austria East', 'Europe', 'Austria'],
    ['Belgium Central', 'Europe', 'Belgium'],
    ['Chile Central', 'South America', 'Chile'],
    ['Indonesia Central', 'Asia Pacific', 'Indonesia'],
    ['Malaysia West', 'Asia Pacific', 'Malaysia'],
    ['New Zealand North', 'Asia Pacific', 'New Zealand'],
  ].map(([displayName = '', area, geography]) => [
    normalLocation(displayName),
    { displayName, regionalDisplayName: `(${area}) ${displayName}`, regionType: 'Physical', geography, zones: 3 },
  ]),
);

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
  writeTable('locations', { ...Object.fromEntries(rows), ...NEWER_REGIONS });
}
