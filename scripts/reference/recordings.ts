import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Json } from '../../src/common/json.ts';
import { SHARED } from './location.ts';

export const RECORDINGS = `${SHARED}azure/recordings`;

export interface Exchange {
  method: string;
  url: string;
  requestBody: Json;
  status: number;
  responseHeaders: Record<string, string>;
  responseBody: Json;
  trimmed?: boolean;
}

/** One scenario, named as in `network/cli-network-x.jsonl.gz`. */
export function readRecording(file: string): Exchange[] {
  const lines = gunzipSync(readFileSync(`${RECORDINGS}/${file}`))
    .toString()
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line) as Exchange);
}

/** Every scenario, with the lower-case resource types that it writes. */
export function recordingIndex(): { file: string; types: string[] }[] {
  const rows = readFileSync(`${RECORDINGS}/index.tsv`, 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => row.split('\t')).map(([file = '', , types = '']) => ({ file, types: types.toLowerCase().split(',') }));
}

export function catalogFiles(): string[] {
  return readdirSync(`${RECORDINGS}/_catalog`).map((name) => `_catalog/${name}`);
}
