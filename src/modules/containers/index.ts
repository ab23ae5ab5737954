import type { Loaders } from '../lazy.ts';

export const containers: Loaders = {};
