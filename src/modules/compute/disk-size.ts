import type { Disk } from '../../generated/compute.ts';
import { fail } from '../../kit/index.ts';

export function refuseShrinking({ name, properties }: Disk, live: Disk | undefined): void {
  const [size = 0, wanted = 0] = [live?.properties?.diskSizeGB, properties?.diskSizeGB];
  if (wanted < size) fail(`The disk ${name} has ${size} GiB and cannot shrink to ${wanted}. Correct its size in the task.`);
}
