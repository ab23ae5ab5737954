import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fail } from '../../common/failure.ts';
import { readTextFile } from '../../common/text.ts';
import type { Environment } from '../http/transport.ts';

type Section = Map<string, string>;

/** One profile of `~/.azure/credentials`. Only a profile that was asked for by name has to exist. */
export function readProfile(environment: Environment, name: string | undefined): Record<string, string> {
  const path = join(environment.HOME || homedir(), '.azure', 'credentials');
  if (name === undefined && !existsSync(path)) return {};
  const sections = parseSections(readTextFile(path, 'the credentials file'), path);
  const section = sections.get(name ?? 'default');
  if (!section && name !== undefined)
    fail(`${path} has no profile [${name}]. It has: ${[...sections.keys()].join(', ') || 'none'}.`);
  return section ? Object.fromEntries([...(sections.get('DEFAULT') ?? []), ...section]) : {};
}

/** Follows Python's configparser, for which these files were written. INI libraries cut a secret at `#` or `;`. */
function parseSections(text: string, path: string): Map<string, Section> {
  const sections = new Map<string, Section>();
  let current: Section | undefined;
  for (const [index, line] of text
    .split(/\r\n?|\n/)
    .map((raw) => raw.trim())
    .entries()) {
    if (line === '' || /^[#;]/.test(line)) continue;
    const header = /^\[([^\]]+)\]/.exec(line)?.[1]?.trim();
    const at = line.search(/[=:]/);
    if (header !== undefined) {
      current = sections.get(header) ?? new Map();
      sections.set(header, current);
    } else if (current && at > 0) {
      const value = line.slice(at + 1).trim();
      current.set(line.slice(0, at).trim().toLowerCase(), value.replace(/^(["'])(.*)\1$/, '$2'));
    } else {
      // The line itself may hold a secret, so only its number is given.
      fail(`${path}, line ${index + 1}: expected ${current ? 'name = value' : 'a profile header such as [default]'}.`);
    }
  }
  return sections;
}
