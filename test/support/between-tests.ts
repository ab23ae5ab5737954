import { setImmediate } from 'node:timers/promises';
import { afterEach } from 'vitest';

// Vitest fails a run whose worker goes a minute without reading its messages, which a file of synchronous tests can.
afterEach(() => setImmediate());
