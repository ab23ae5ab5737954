import type { ArmType } from '../../../azure/arm-type.ts';
import { databases } from '../../../generated/databases.ts';

const generated = databases.flexibleServer;

type Generated = typeof generated extends ArmType<infer Body> ? Body : never;

export type Server = Generated & { properties?: { cluster?: { clusterSize?: number; defaultDatabaseName?: string } } };

export const SERVER: ArmType<Server> = {
  ...generated,
  // Clusters and PostgreSQL 17 are newer than the generated version.
  apiVersion: '2025-08-01',
  // The schema also lists the create mode and the like, which are write-only but no secret.
  secrets: ['properties.administratorLoginPassword'],
  // No option sets these, and Azure derives some from the size, so the old ones must not go with a new size.
  readOnly: [...generated.readOnly, ...['type', 'tier', 'iops', 'throughput'].map((key) => `properties.storage.${key}`)],
};
