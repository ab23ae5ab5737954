import type { Loaders } from '../lazy.ts';

export const messaging: Loaders = {};
