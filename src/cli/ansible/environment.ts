import { dirname } from 'node:path';
import { COLLECTIONS } from '../package.ts';
import { findProgram, joinPaths } from '../programs.ts';

const ANSIBLE_DEFAULT_PATHS = joinPaths('~/.ansible/collections', '/usr/share/ansible/collections');

/** The variable that makes Ansible find this Lazuli's collections first, and the user's others still. */
export function collectionsVariable(environment: NodeJS.ProcessEnv): Record<string, string> {
  const others = environment.ANSIBLE_COLLECTIONS_PATH || environment.ANSIBLE_COLLECTIONS_PATHS || ANSIBLE_DEFAULT_PATHS;
  return { ANSIBLE_COLLECTIONS_PATH: joinPaths(COLLECTIONS, others) };
}

/** An environment in which Ansible uses this Lazuli, and the bridge finds Node. */
export function withLazuli(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { ANSIBLE_COLLECTIONS_PATHS: _oldName, ...rest } = environment;
  const PATH = findProgram('node', environment) ? environment.PATH : joinPaths(environment.PATH, dirname(process.execPath));
  return { ...rest, PATH, ...collectionsVariable(environment) };
}
