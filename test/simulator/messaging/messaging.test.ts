import { expect, test } from 'vitest';
import { idOf, worldWithGroup } from '../../support/world.ts';

const BUS = idOf('Microsoft.ServiceBus/namespaces/shop-bus');

function worldWithBus(name = 'Standard') {
  const world = worldWithGroup();
  world.put(BUS, { location: 'eastus', sku: { name } });
  return world;
}

test('a namespace comes with a root policy whose keys name its host', async () => {
  const { body } = await worldWithBus().call(
    'POST',
    `${BUS}/authorizationRules/RootManageSharedAccessKey/listKeys?api-version=2024-01-01`,
  );
  expect(body.primaryConnectionString).toBe(
    `Endpoint=sb://shop-bus.servicebus.windows.net/;SharedAccessKeyName=RootManageSharedAccessKey;SharedAccessKey=${body.primaryKey}`,
  );
});

test('Event Hubs cannot take the name of a Service Bus namespace', () => {
  expect(() => worldWithBus().put(idOf('Microsoft.EventHub/namespaces/shop-bus'), { location: 'eastus' })).toThrow(
    'not available',
  );
});

test('years and months are respelled as days', () => {
  const queue = worldWithBus().put(`${BUS}/queues/orders`, { properties: { defaultMessageTimeToLive: 'P1Y2M3DT3H11M2S' } });
  expect(queue.properties).toMatchObject({
    defaultMessageTimeToLive: 'P428DT3H11M2S',
    autoDeleteOnIdle: 'P10675199DT2H48M5.4775807S',
  });
});

test('a Basic namespace keeps messages for 14 days and has no topics', () => {
  const world = worldWithBus('Basic');
  expect(world.put(`${BUS}/queues/orders`).properties.defaultMessageTimeToLive).toBe('P14D');
  expect(() => world.put(`${BUS}/topics/prices`)).toThrow('cannot have topics');
});

test.each([
  [{ requiresSession: true }, 'cannot be changed'],
  [{ lockDuration: 'PT6M' }, 'out of range'],
  [{ forwardTo: 'nowhere' }, 'does not exist'],
])('a queue refuses %j', (properties, message) => {
  const world = worldWithBus();
  world.put(`${BUS}/queues/orders`);
  expect(() => world.put(`${BUS}/queues/orders`, { properties })).toThrow(message);
});
