import type { Loaders } from '../lazy.ts';

/** What the inventory and lookup plugins ask the worker. They run as modules do, but no playbook can name them. */
export const plugins: Loaders = {};
