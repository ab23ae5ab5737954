import { getAt } from '../../../../common/json.ts';
import { stableHex } from '../../../arm/chance.ts';
import type { Cloud } from '../../../arm/cloud.ts';
import type { Stored } from '../../../arm/store.ts';
import { type Actions, startAction } from '../actions.ts';
import { isAt, numberAt, objectAt, usersOf } from '../bodies.ts';
import { INSTANCE, MACHINE } from '../names.ts';
import { notAllowed, required } from '../refusals.ts';
import { GIGABYTE } from './content.ts';

/** The machines that a disk is attached to. */
export function holdersOf(cloud: Cloud, diskId: string): Stored[] {
  return [MACHINE, INSTANCE].flatMap((type) => usersOf(cloud, diskId, type, 'managedDisk.id'));
}

export function diskState(cloud: Cloud, { id, internal }: Stored): string {
  if (internal.awaitsUpload) return internal.exported ? 'ActiveUpload' : 'ReadyToUpload';
  if (internal.exported) return 'ActiveSAS';
  const holders = holdersOf(cloud, id);
  if (holders.length === 0) return 'Unattached';
  return holders.every((holder) => holder.internal.power === 'deallocated') ? 'Reserved' : 'Attached';
}

/** Granting and revoking a link to a disk's or a snapshot's content. Nothing is served at the link. */
export const accessActions: Actions = {
  'POST beginGetAccess'(call) {
    const { cloud, stored, request } = call;
    for (const key of ['access', 'durationInSeconds']) required(request.body, key);
    if (diskState(cloud, stored) === 'Attached') notAllowed(`Disk ${stored.body.name} is attached to a running VM.`);
    const link = (name: string): string =>
      `https://md-${stableHex(12, stored.id)}.blob.core.windows.net/${stableHex(12, stored.id, name)}/${name}?sv=2018-03-28&sr=b&sp=${isAt(request.body, 'access', 'Write') ? 'rw' : 'r'}&sig=${stableHex(43, stored.id, 'sig')}`;
    const grant = (): void => void cloud.store.change(stored.id, ({ internal }) => Object.assign(internal, { exported: true }));
    const securityDataAccessSAS = getAt(request.body, 'getSecureVMGuestStateSAS') ? link('vmgs') : undefined;
    return startAction(call, grant, () => ({ accessSAS: link('abcd'), securityDataAccessSAS }));
  },
  'POST endGetAccess': (call) =>
    startAction(call, () => {
      call.cloud.store.change(call.stored.id, ({ body, internal }) => {
        const bytes = numberAt(body, 'properties.creationData.uploadSizeBytes');
        if (bytes && internal.exported && internal.awaitsUpload) {
          const diskSizeGB = Math.max(Math.floor(bytes / GIGABYTE), 1);
          Object.assign(objectAt(body, 'properties'), { diskSizeGB, diskSizeBytes: diskSizeGB * GIGABYTE });
          delete internal.awaitsUpload;
        }
        delete internal.exported;
      });
    }),
};
