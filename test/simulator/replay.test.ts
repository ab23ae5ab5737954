import { expect, test } from 'vitest';
import { RECORDINGS } from '../../scripts/reference/recordings.ts';
import { lazuli } from '../support/machine.ts';
import { describeShared, SHARED } from '../support/shared.ts';

const PROVIDERS = 'resources,network,compute,storage,containerservice,keyvault,authorization,managedidentity';

/** The scores in docs/simulator.md. Raise these with them, and never lower them. */
const FLOORS = { accepted: 97, refused: 73.9, fields: 94 };

describeShared('replayed recordings', () => {
  test('the scores have not fallen', { timeout: 600_000 }, async () => {
    const replay = [process.execPath, `${SHARED}tools/replay.mjs`, RECORDINGS, '--providers', PROVIDERS];
    const { stdout, output } = await lazuli(['sim', 'exec', '--seed', '1', '--', ...replay]);
    const scores = JSON.parse(stdout.trim().split('\n').at(-1) as string);
    for (const [score, floor] of Object.entries(FLOORS)) expect(scores[score], output).toBeGreaterThanOrEqual(floor);
  });
});
