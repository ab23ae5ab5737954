import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../../support/machine.ts';
import { errorReply, idOf, worldWithGroup } from '../../support/world.ts';

const CONTAINER = { resource_group: 'rg', storage_account_name: 'shopfiles', container: 'files' };

function setUp(files: Record<string, string | Buffer> = {}, options = {}) {
  const world = worldWithGroup(options);
  world.put(idOf('Microsoft.Storage/storageAccounts/shopfiles'), {
    location: 'eastus',
    kind: 'StorageV2',
    sku: { name: 'Standard_LRS' },
  });
  const blob = (args: object, how = {}) => world.attempt('azure_rm_storageblob', { ...CONTAINER, ...args }, how);
  return { world, blob, folder: scratch(files) };
}

/** Over two pieces long, with a run of zeros that fills one. */
const LARGE = Buffer.concat([Buffer.alloc(4 * 2 ** 20), Buffer.alloc(2 ** 20, 'ÿ\0abc')]);

test.each(['block', 'page'])('a %s blob of several pieces comes back byte for byte, through faults', async (blob_type) => {
  const { blob, folder } = setUp({ large: LARGE }, { chaos: 0.1 });
  const made = await blob({ blob: 'dir/a?b#c%.bin', src: `${folder}/large`, blob_type });
  expect(made.blob).toMatchObject({
    content_length: LARGE.length,
    content_settings: { content_md5: createHash('md5').update(LARGE).digest('hex') },
  });
  expect((await blob({ blob: 'dir/a?b#c%.bin', dest: `${folder}/out/` })).changed).toBe(true);
  expect(readFileSync(`${folder}/out/dir/a?b#c%.bin`).equals(LARGE)).toBe(true);
});

test('an empty file goes up and down', async () => {
  const { blob, folder } = setUp({ empty: '' });
  await blob({ blob: 'empty', src: `${folder}/empty` });
  await blob({ blob: 'empty', dest: `${folder}/copy` });
  expect(readFileSync(`${folder}/copy`, 'utf8')).toBe('');
});

test('other content replaces a blob only with force, and keeps its settings and metadata', async () => {
  const { blob, folder } = setUp({ one: '1', two: '22' });
  await blob({ blob: 'a', src: `${folder}/one`, content_type: 'text/plain', tags: { team: 'web' } });
  expect(await blob({ blob: 'a', src: `${folder}/two` })).toMatchObject({
    changed: false,
    warnings: [expect.stringContaining('force: true')],
  });
  expect((await blob({ blob: 'a', src: `${folder}/two`, force: true })).blob).toMatchObject({
    content_length: 2,
    tags: { team: 'web' },
    content_settings: { content_type: 'text/plain' },
    last_modified: '02-Jan-2026 03:04:05 +0000',
  });
});

test('a download writes nothing in a dry run, and leaves the old file whole when it fails', async () => {
  const { world, blob, folder } = setUp({ large: LARGE });
  await blob({ blob: 'a', src: `${folder}/large` });
  const args = { blob: 'a', dest: `${folder}/copy`, force: true };
  expect([(await blob(args, { check: true })).changed, readdirSync(folder)]).toEqual([true, ['large']]);
  writeFileSync(args.dest, 'old');
  world.intercept = ({ headers }) => (headers['x-ms-range']?.startsWith('bytes=4') ? errorReply(403, 'Denied') : undefined);
  expect((await blob(args)).failed).toBe(true);
  expect([readFileSync(args.dest, 'utf8'), readdirSync(folder)]).toEqual(['old', ['copy', 'large']]);
});

test('a batch keeps its folders under the prefix, and guesses content types', async () => {
  const { world, blob, folder } = setUp({ 'index.html': '<p>', 'data/a.json': '{}' });
  await blob({ batch_upload_src: folder, batch_upload_dst: '/v1/' });
  const listed = (await world.run('azure_rm_storageblob_info', CONTAINER)).blob;
  expect(listed.map(({ name, content_settings }: any) => [name, content_settings.content_type])).toEqual([
    ['v1/data/a.json', 'application/json'],
    ['v1/index.html', 'text/html'],
  ]);
});

test('a container that holds blobs is deleted only with force', async () => {
  const { blob, folder } = setUp({ one: '1' });
  await blob({ blob: 'a', src: `${folder}/one` });
  expect(await blob({ state: 'absent' })).toMatchObject({ changed: false, warnings: [expect.stringContaining('holds blobs')] });
});

test("a source URL's signature appears nowhere", async () => {
  const { blob } = setUp();
  const result = await blob(
    { blob: 'a', source_url: 'https://other.blob.core.windows.net/c/b?sv=1&sig=c2VjcmV0%2Bc2ln' },
    { check: true },
  );
  expect([result.changed, JSON.stringify(result).includes('c2VjcmV0')]).toEqual([true, false]);
});

test.each<[object, RegExp]>([
  [{ blob: '../other/a' }, /cannot be named/],
  [{ blob: 'a', tags: { 'a-b': 'c' } }, /The tag a-b cannot be/],
  [{ blob: 'a', tags: { a: 'x\r\nevil: 1' } }, /plain ASCII/],
  [{ blob: 'a', blob_type: 'page' }, /multiple of 512/],
  [{ blob: 'a', content_md5: '0'.repeat(32) }, /is not the MD5 of/],
  [{ blob: 'a', src: '/no/such/file' }, /^Cannot read \/no\/such\/file/],
  [{}, /need blob/],
])('%j fails before any write', async (args, message) => {
  const { world, blob, folder } = setUp({ one: '1' });
  expect([(await blob({ src: `${folder}/one`, ...args })).msg, world.writes]).toEqual([expect.stringMatching(message), []]);
});
