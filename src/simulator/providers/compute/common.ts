import { asObject, getAt, setAt, textAt } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import type { Provider, Write } from '../../arm/rules.ts';

/** Compute reads member names in any case, and the Azure CLI sends `Placement`. */
function spellMembers({ body }: Write): void {
  for (const key of Object.keys(body).filter((each) => /^[A-Z]/.test(each))) {
    setAt(body, [key.charAt(0).toLowerCase() + key.slice(1)], body[key]);
    delete body[key];
  }
}

/** Most types keep the properties that a PUT omits. Its tags and its list of identities still replace the old ones. */
function replaceEnvelope({ method, sent, body }: Write): void {
  if (method !== 'PUT') return;
  if (!sent.tags) delete body.tags;
  const wanted = getAt(sent, 'identity.userAssignedIdentities');
  if (!wanted) return;
  const identities = asObject(getAt(body, 'identity.userAssignedIdentities'));
  for (const id of Object.keys(identities)) {
    if (!Object.hasOwn(asObject(wanted), id)) delete identities[id];
  }
}

export const common: Provider['common'] = {
  write(write) {
    spellMembers(write);
    replaceEnvelope(write);
    const type = textAt(write.body, 'identity.type');
    if (type) setAt(write.body, 'identity.type', type.replace(/,\s*/, ', '));
    if (sameText(type, 'None')) delete write.body.identity;
  },
};
