import { expect, test } from 'vitest';
import { idOf, worldWithGroup } from '../../support/world.ts';

const ID = idOf('Microsoft.HDInsight/clusters/spark');

test('a cluster is spelled as Azure spells it, and only its workers scale', async () => {
  const world = worldWithGroup();
  const roles = ['headnode', 'workernode'].map((name) => ({
    name,
    targetInstanceCount: 2,
    hardwareProfile: { vmSize: 'STANDARD_E8_V3' },
  }));
  const clusterDefinition = { kind: 'spark', configurations: { gateway: { 'restAuthCredential.password': 'planted' } } };
  const cluster = world.put(ID, {
    location: 'eastus',
    properties: { clusterVersion: '5.1', clusterDefinition, computeProfile: { roles } },
  });
  expect(cluster).toMatchObject({ location: 'East US', properties: { tier: 'standard', quotaInfo: { coresUsed: 32 } } });
  expect(cluster.properties.computeProfile.roles[0].hardwareProfile.vmSize).toBe('standard_e8_v3');
  expect(JSON.stringify(cluster)).not.toContain('planted');
  expect((await world.call('POST', `${ID}/roles/headnode/resize`, { targetInstanceCount: 3 })).status).toBe(400);
  await world.call('POST', `${ID}/roles/workernode/resize`, { targetInstanceCount: 3 });
  expect((await world.call('GET', ID)).body.properties.quotaInfo.coresUsed).toBe(40);
});
