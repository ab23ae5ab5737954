import type { Loaders } from '../lazy.ts';

export const backup: Loaders = {};
