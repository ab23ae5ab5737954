import { type Option, oneOf, type Path } from '../../kit/index.ts';

export function osType(path: Path<string>): Option<string> {
  return oneOf<string>(path, ['Linux', 'Windows', 'linux', 'windows']);
}
