import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { fail, messageOf } from '../common/failure.ts';
import { COLLECTIONS, MARKER_FILE, VERSION } from './package.ts';

const OWN = 'lazuli/azure';
const REDIRECTS = ['azure/azcollection', 'community/azure'];

export interface InstallFlags {
  path?: string;
  beside?: boolean;
}

export function install({ path, beside }: InstallFlags): number {
  const base = resolve((path ?? defaultPath()).replace(/^~(?=\/|$)/, homedir));
  const root = basename(base) === 'ansible_collections' ? base : join(base, 'ansible_collections');
  const source = join(COLLECTIONS, 'ansible_collections');
  if (root === source) fail(`${root} is where this Lazuli keeps its own copy. Choose another folder with --path.`);
  const wanted = beside ? [OWN] : [OWN, ...REDIRECTS];
  const foreign = wanted.map((name) => join(root, name)).filter(isForeign);
  if (foreign.length > 0) {
    fail(
      `Nothing was installed, because Lazuli did not write ${foreign.join(' or ')} and will not overwrite it. ` +
        'Remove it yourself, choose another folder with --path, or use --beside to install only lazuli.azure.',
    );
  }
  try {
    for (const name of wanted) replaceFolder(join(source, name), join(root, name));
  } catch (error) {
    fail(`Cannot install into ${root}: ${messageOf(error)}`);
  }
  console.log(`Installed ${wanted.map((name) => name.replace('/', '.')).join(', ')} (Lazuli ${VERSION}) in ${root}`);
  if (path) console.log(`Ansible finds it there if ANSIBLE_COLLECTIONS_PATH includes ${dirname(root)}`);
  return 0;
}

/** The first folder that Ansible searches. Under `sim serve`'s variables that is Lazuli's own, which is passed over. */
function defaultPath(): string {
  const configured = process.env.ANSIBLE_COLLECTIONS_PATH?.split(delimiter).find((folder) => folder && folder !== COLLECTIONS);
  return configured ?? join(process.env.ANSIBLE_HOME || '~/.ansible', 'collections');
}

function isForeign(folder: string): boolean {
  if (!existsSync(folder)) return false;
  return !lstatSync(folder).isDirectory() || (readdirSync(folder).length > 0 && !existsSync(join(folder, MARKER_FILE)));
}

/** Copies beside the target first, so that a failed copy leaves the old collection whole. */
function replaceFolder(source: string, target: string): void {
  const draft = join(dirname(target), `.${basename(target)}.lazuli-draft`);
  mkdirSync(dirname(target), { recursive: true });
  rmSync(draft, { recursive: true, force: true });
  cpSync(source, draft, { recursive: true });
  rmSync(target, { recursive: true, force: true });
  renameSync(draft, target);
}
