import { expect, test } from 'vitest';
import { readRecording, recordingIndex } from '../../scripts/reference/recordings.ts';
import type { Method } from '../../src/azure/http/call.ts';
import { settle } from '../../src/azure/operations.ts';
import { reply, scripted } from '../support/scripted.ts';
import { describeShared } from '../support/shared.ts';
import { errorReply, GROUP, ORIGIN } from '../support/world.ts';

const STATUS = { 'azure-asyncoperation': `${ORIGIN}/status` };
const LOCATION = { location: `${ORIGIN}/result` };
const state = (provisioningState: string) => ({ properties: { provisioningState } });

async function follow(method: Method, replies: Response[], args = {}) {
  const { client, world } = await scripted(replies, args);
  const call = { method, url: GROUP };
  const last = await settle(client, call, await client.send(call));
  return { body: last.body, polled: world.sent.slice(1).map(({ path }) => path) };
}

test.each<[string, Method, Response[], string[]]>([
  ['a write that is done at once', 'PUT', [reply(200, state('Succeeded'))], []],
  ['a resting state other than Succeeded', 'PUT', [reply(200, state('Ready'))], []],
  ['Location on a 201, which only names the resource', 'PUT', [reply(201, {}, LOCATION)], []],
  [
    'a 200 that is still asynchronous',
    'PUT',
    [reply(200, {}, STATUS), reply(200, { status: 'InProgress' }), reply(200, { status: 'Succeeded' })],
    ['/status', '/status'],
  ],
  ['Location on a 202', 'DELETE', [reply(202, undefined, LOCATION), reply(202), reply(204)], ['/result', '/result']],
  ['a delete that ends in 404', 'DELETE', [reply(202, undefined, LOCATION), errorReply(404, 'NotFound')], ['/result']],
  [
    'no header, only a provisioning state',
    'PUT',
    [reply(201, state('Creating'), LOCATION), errorReply(404, 'NotFound'), reply(200, state('Succeeded'))],
    [GROUP, GROUP],
  ],
])('%s', async (_, method, replies, polled) => {
  expect((await follow(method, replies)).polled).toEqual(polled);
});

test("an action's result comes from Location once its status is Succeeded", async () => {
  const replies = [
    reply(202, undefined, { ...STATUS, ...LOCATION }),
    reply(200, { status: 'Succeeded' }),
    reply(200, { answer: 42 }),
  ];
  expect(await follow('POST', replies)).toEqual({ body: { answer: 42 }, polled: ['/status', '/result'] });
});

test('a failure inside a 200 names the write, not the poll', async () => {
  const error = { code: 'NoCapacity', message: 'Full.', details: [{ code: 'Zone', message: 'Zone 1.' }] };
  await expect(follow('PUT', [reply(201, {}, STATUS), reply(200, { status: 'Failed', error })])).rejects.toThrow(
    `NoCapacity: Full. [Zone: Zone 1.] (PUT ${GROUP}, HTTP 200)`,
  );
});

test('a polling header gets no token for another host', async () => {
  await expect(follow('PUT', [reply(202, undefined, { location: 'https://127.0.0.1:2/result' })])).rejects.toThrow(
    /gets no token/,
  );
});

test('wait_timeout ends the wait', async () => {
  const slow = reply(202, undefined, { ...LOCATION, 'retry-after': '600' });
  await expect(follow('DELETE', [slow], { wait_timeout: 1 })).rejects.toThrow(`Gave up after 1 s of waiting for DELETE ${GROUP}`);
});

describeShared('recorded operations', () => {
  test('one of each provider, method and style ends as it did in Azure', async () => {
    const styles = new Set<string>();
    const { client, world } = await scripted([]);
    const withoutQuery = (url: string) => url.split('?')[0]?.toLowerCase();
    const local = (headers: Record<string, string>) =>
      Object.fromEntries(
        Object.entries({ ...headers, 'retry-after': '0' }).map(([name, value]) => [
          name,
          value.replace(/^https:\/\/[^/]+/, ORIGIN),
        ]),
      );
    for (const { file } of recordingIndex()) {
      const exchanges = readRecording(file);
      for (const [at, { method, status, responseHeaders: headers }] of exchanges.entries()) {
        const link = headers['azure-asyncoperation'] ?? (status === 202 ? headers.location : undefined);
        if (method === 'GET' || !link) continue;
        const polls = exchanges.slice(at + 1).filter(({ url }) => withoutQuery(url) === withoutQuery(link));
        const ending = (poll: any) =>
          headers['azure-asyncoperation']
            ? /^(succeeded|failed|canceled)$/i.exec(poll.responseBody?.status)?.[0]
            : poll.status < 300 && poll.status !== 202 && 'Succeeded';
        const end = polls.findIndex(ending);
        const outcome = end >= 0 && String(ending(polls[end])).toLowerCase();
        const style = [
          file.split('/')[0],
          method,
          status,
          Object.keys(headers).filter((name) => /location|operation/.test(name)),
          outcome,
        ].join();
        if (!outcome || styles.has(style) || polls.some((poll) => poll.status >= 400)) continue;
        styles.add(style);
        const script = [exchanges[at], ...polls.slice(0, end + 1)];
        world.intercept = () => {
          const next = script.shift();
          return next ? reply(next.status, next.responseBody ?? undefined, local(next.responseHeaders)) : reply(200, {});
        };
        const call = { method: method as Method, url: GROUP };
        const ended = await settle(client, call, await client.send(call)).then(
          () => true,
          () => false,
        );
        expect([ended, script.length], `${file} ${style}`).toEqual([outcome === 'succeeded', 0]);
      }
    }
    expect(styles.size).toBeGreaterThan(150);
  });
});
