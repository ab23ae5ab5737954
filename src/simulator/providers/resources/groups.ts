import { refuse } from '../../arm/errors.ts';
import { GROUP_TYPE } from '../../arm/paths.ts';
import type { TypeRules } from '../../arm/rules.ts';

export const groups: TypeRules = {
  type: GROUP_TYPE,
  answers: { create: { status: 201 }, update: { status: 200 }, delete: { status: 202, poll: 'location' } },
  write({ path }) {
    if (!/^[-\p{L}\p{N}_.()]{1,90}$/u.test(path.name) || path.name.endsWith('.')) {
      refuse(400, 'InvalidResourceGroup', `The provided resource group name '${path.name}' has invalid characters or length.`);
    }
  },
};
