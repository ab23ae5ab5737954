import type { Loaders } from '../lazy.ts';

export const dns: Loaders = {};
