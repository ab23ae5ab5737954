import type { Parameter } from '../database-servers/parameters.ts';

const OFF: Parameter = { defaultValue: 'OFF', dataType: 'Enumeration', allowedValues: 'ON,OFF' };

/** The commonly set parameters of a MySQL single server, which has some two hundred. */
export const PARAMETERS: Record<string, Parameter> = {
  audit_log_enabled: OFF,
  audit_log_events: {
    defaultValue: 'CONNECTION',
    dataType: 'Set',
    allowedValues: 'DDL,DML_SELECT,DML_NONSELECT,DCL,ADMIN,DML,GENERAL,CONNECTION,TABLE_ACCESS',
  },
  event_scheduler: OFF,
  interactive_timeout: { defaultValue: '28800', dataType: 'Integer', allowedValues: '1-31536000' },
  log_bin_trust_function_creators: OFF,
  log_queries_not_using_indexes: OFF,
  log_slow_admin_statements: OFF,
  long_query_time: { defaultValue: '10', dataType: 'Numeric', allowedValues: '0-1E+100' },
  max_connections: { defaultValue: '300', dataType: 'Integer', allowedValues: '10-600' },
  slow_query_log: OFF,
  time_zone: { defaultValue: 'SYSTEM', dataType: 'String', allowedValues: '' },
  wait_timeout: { defaultValue: '120', dataType: 'Integer', allowedValues: '1-2147483' },
};
