import type { Loaders } from '../lazy.ts';

export const gateways: Loaders = {};
