import type { Loaders } from '../lazy.ts';

export const databases: Loaders = {};
