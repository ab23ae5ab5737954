import type { Loaders } from '../lazy.ts';

export const vault: Loaders = {};
