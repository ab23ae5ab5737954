import fc from 'fast-check';
import { expect, test } from 'vitest';
import { converse } from '../../src/worker/conversation.ts';
import { encodeMessage, linesOf } from '../../src/worker/protocol.ts';
import { ORIGIN, World } from '../support/world.ts';

async function* chunked(text: string, size: number) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function collect(lines: AsyncIterable<string>) {
  const all = [];
  for await (const line of lines) all.push(line);
  return all;
}

async function answer(text: string, version?: string) {
  const written: string[] = [];
  const conversation = {
    input: chunked(text, 64),
    write: (line: string) => void written.push(line),
    signal: new AbortController().signal,
    version,
  };
  await converse(conversation, new World().runtime);
  expect(written).toHaveLength(1);
  return JSON.parse(written[0] as string).result;
}

const request = (args: unknown, module = 'azure_rm_resourcegroup') =>
  `${JSON.stringify({ module, args, checkMode: true, diff: true, directory: '/', environment: { LAZULI_SIMULATOR: ORIGIN } })}\n`;

test('messages survive any chunking, even inside a character', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.string({ unit: 'grapheme' })),
    fc.integer({ min: 1, max: 9 }),
    async (texts, size) => {
      const stream = texts.map((text) => encodeMessage({ progress: `${text}\n` })).join('');
      expect((await collect(linesOf(chunked(stream, size)))).map((line) => JSON.parse(line).progress)).toEqual(
        texts.map((text) => `${text}\n`),
      );
    },
  );
  await fc.assert(property, { seed: 1 });
});

test('a line past the limit is refused without reading on', async () => {
  async function* endless() {
    for (;;) yield Buffer.alloc(1000, 'x');
  }
  await expect(collect(linesOf(endless(), 5000))).rejects.toThrow(/larger than/);
});

test('any line gets exactly one result, and a bad one is not quoted', async () => {
  const property = fc.asyncProperty(fc.oneof(fc.string(), fc.json()), async (line) => {
    expect(await answer(`${line}\n`)).toEqual({
      failed: true,
      changed: false,
      msg: expect.stringMatching(/^The worker got a request that it cannot read/),
    });
  });
  await fc.assert(property, { seed: 1 });
});

test('any arguments get a result that blames no fault of ours', async () => {
  const key = fc.constantFrom(
    'name',
    'location',
    'tags',
    'state',
    'force',
    'append_tags',
    'wait_timeout',
    'subscription_id',
    '__proto__',
  );
  const property = fc.asyncProperty(fc.dictionary(key, fc.jsonValue({ maxDepth: 2 })), async (args) => {
    expect((await answer(request({ name: 'rg', location: 'eastus', ...args }))).msg ?? '').not.toContain('fault of its own');
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a client of another bundle, and an unknown module, are refused', async () => {
  expect((await answer(`old\n${request({})}`, 'new')).msg).toMatch(/was replaced while this playbook was running/);
  expect((await answer(request({}, 'constructor'))).msg).toBe('Lazuli has no module constructor.');
});
