import { secondsOf } from '../../common/time.ts';
import { type Option, type Path, str } from '../../kit/index.ts';

export function restorePoint(path: Path<string>): Option<string> {
  return str(path)
    .via<string>(
      (text, { label }) => new Date(secondsOf(text, label) * 1000).toISOString(),
      (text) => text,
    )
    .createOnly()
    .doc('The moment to restore, in ISO 8601 form. A time with no zone is in UTC.');
}
