import type { Loaders } from '../lazy.ts';

export const storage: Loaders = {};
