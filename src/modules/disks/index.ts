import type { Loaders } from '../lazy.ts';

export const disks: Loaders = {};
