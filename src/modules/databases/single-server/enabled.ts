import { bool, type Option, type Path, sameText } from '../../../kit/index.ts';

/** A boolean that Azure spells Enabled or Disabled. */
export function enabled(path: Path<string>): Option<boolean> {
  return bool(path as Path<unknown> as Path<boolean>)
    .via<string>(
      (on) => (on ? 'Enabled' : 'Disabled'),
      (word) => sameText(word, 'Enabled'),
    )
    .anyCase();
}
