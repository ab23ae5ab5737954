import type { TypeRules } from '../../arm/rules.ts';

/** Azure ends both ids with a slash. */
export const links: TypeRules = {
  type: 'Microsoft.Resources/links',
  write({ path, properties }) {
    Object.assign(properties, { sourceId: `${path.scope}/`, targetId: String(properties.targetId).replace(/\/?$/, '/') });
  },
};
