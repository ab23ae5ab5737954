import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SIMULATOR_ACCOUNT } from '../../src/common/simulator-account.ts';
import { startServer } from '../../src/simulator/server.ts';
import { PROJECT } from '../reference/location.ts';

// The built worker's peak memory while it uploads files of growing size. Run with `npm run measure:blob`.
const SIZES_MIB = [1, 256, 2048];
const WORKER = `${PROJECT}dist/collections/ansible_collections/lazuli/azure/worker/lazuli-worker.cjs`;
const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const server = await startServer();
const folder = mkdtempSync(join(tmpdir(), 'lazuli-'));
const group = `/subscriptions/${SIMULATOR_ACCOUNT.subscription}/resourceGroups/rg`;
server.simulator.cloud.put(group, { location: 'eastus' });
const account = { location: 'eastus', kind: 'StorageV2', sku: { name: 'Standard_LRS' } };
server.simulator.cloud.put(`${group}/providers/Microsoft.Storage/storageAccounts/files`, account);

const rows = [];
for (const size of SIZES_MIB) {
  const src = join(folder, `${size}`);
  writeFileSync(src, 'content');
  truncateSync(src, size * 2 ** 20);
  const args = { resource_group: 'rg', storage_account_name: 'files', container: 'large', blob: `${size}`, src };
  const request = {
    module: 'azure_rm_storageblob',
    args,
    checkMode: false,
    diff: false,
    environment: server.environment,
    directory: folder,
  };
  const running = promisify(execFile)(process.execPath, ['--import', REPORT_PEAK, WORKER, 'once']);
  running.child.stdin?.end(`${JSON.stringify(request)}\n`);
  const { stdout, stderr } = await running;
  if (!stdout.includes(`"content_length":${size * 2 ** 20}`)) throw new Error(stdout);
  rows.push({ 'file, MiB': size, 'peak memory, MB': Math.round((Number(stderr) * 1024) / 1e6) });
}
console.table(rows);
rmSync(folder, { recursive: true });
await server.close();
