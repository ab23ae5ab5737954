import { rootId } from '../../../azure/ids.ts';
import { disks } from '../../../generated/disks.ts';
import { fail, location, type Managing, type Option, type Path, segment, str } from '../../../kit/index.ts';

export const inGallery = {
  resource_group: segment('The resource group of the gallery.'),
  gallery_name: segment('The gallery.'),
};

export const galleryLocation = location.doc("The Azure region. It is the gallery's when this is omitted.");

/** What is in a gallery is in the gallery's region, which need not be the group's. */
export async function placeInGallery({
  id,
  args,
  live,
  plan,
}: Managing<object, { location?: string }>): Promise<{ location?: string }> {
  return live || args.location ? {} : { location: (await plan.azure.get(disks.gallery, rootId(id))).location };
}

const DATE = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::[\d.]+)?)(z|[+-]\d\d:\d\d)?)?$/i;

/** Undefined for text that is no ISO 8601 date. A time without an offset is in UTC. */
function instantOf(text: string): string | undefined {
  const [, day, time = '00:00', offset = 'Z'] = DATE.exec(text) ?? [];
  return (day && new Date(`${day}T${time}${offset.toUpperCase()}`).toJSON()) ?? undefined;
}

export function endOfLife(path: Path<string>): Option<string> {
  return str(path)
    .via(
      (text, { label }) =>
        text ? (instantOf(text) ?? fail(`${label} must be a date such as 2030-01-31, got: ${text}`)) : undefined,
      String,
    )
    .comparedBy((text: string) => instantOf(text)?.slice(0, 10) ?? text)
    .doc('The day from which it should no longer be used, in ISO 8601.');
}
