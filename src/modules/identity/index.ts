import type { Loaders } from '../lazy.ts';

export const identity: Loaders = {};
