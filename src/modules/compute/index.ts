import type { Loaders } from '../lazy.ts';

export const compute: Loaders = {};
