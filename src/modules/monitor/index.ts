import type { Loaders } from '../lazy.ts';

export const monitor: Loaders = {};
