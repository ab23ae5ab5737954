import type { Parameter } from '../database-servers/parameters.ts';

const ON: Parameter = { defaultValue: 'on', dataType: 'Boolean', allowedValues: 'on,off' };
const OFF: Parameter = { ...ON, defaultValue: 'off' };

function integer(usual: number, least: number, most = 2147483647): Parameter {
  return { defaultValue: String(usual), dataType: 'Integer', allowedValues: `${least}-${most}` };
}

/** The commonly set parameters of a PostgreSQL single server. */
export const PARAMETERS: Record<string, Parameter> = {
  array_nulls: ON,
  connection_throttling: ON,
  deadlock_timeout: integer(1000, 1),
  log_checkpoints: ON,
  log_connections: ON,
  log_disconnections: OFF,
  log_duration: OFF,
  log_lock_waits: OFF,
  log_min_duration_statement: integer(-1, -1),
  log_retention_days: integer(3, 1, 7),
  log_statement: { defaultValue: 'none', dataType: 'Enumeration', allowedValues: 'none,ddl,mod,all' },
  statement_timeout: integer(0, 0),
  timezone: { defaultValue: 'UTC', dataType: 'String', allowedValues: '' },
  work_mem: integer(4096, 4096, 2097151),
};
