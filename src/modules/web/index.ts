import type { Loaders } from '../lazy.ts';

export const web: Loaders = {};
