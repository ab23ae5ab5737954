import { appendFileSync } from 'node:fs';
import type { Evidence } from '../../../scripts/generate/targets/module-table.ts';

/** Notes what a check looked at, when the table in the docs is being generated. */
export function noteEvidence(module: string, evidence: Omit<Evidence, 'module'>) {
  const file = process.env.LAZULI_EVIDENCE_FILE;
  if (file) appendFileSync(file, `${JSON.stringify({ module, ...evidence })}\n`);
}
