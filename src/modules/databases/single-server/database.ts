import type { Database } from '../../../generated/databases.ts';
import { bool, fail, info, KNOWN_AFTER_APPLY, manage, resource, sameText, str, wire } from '../../../kit/index.ts';
import { childExample, childFilters, describeChild, inServer, type ModulePair, type Product, retirementNote } from './product.ts';

const p = wire<Database>().properties;

export function databaseModules(product: Product): ModulePair {
  const database = resource({
    type: product.types.database,
    address: inServer('database'),
    options: {
      charset: str(p.charset).anyCase().doc('The character set. Azure cannot change it later: see force_update.'),
      collation: str(p.collation).anyCase().doc('The collation. Azure cannot change it later: see force_update.'),
    },
    finish(body, { live }) {
      body.properties ??= {};
      if (!live) product.completeEncoding?.(body.properties);
    },
    predict({ properties = {} }) {
      properties.charset ??= KNOWN_AFTER_APPLY;
      properties.collation ??= KNOWN_AFTER_APPLY;
    },
  });

  const notes = [retirementNote(product)];
  const module = `${product.modulePrefix}database`;
  const manageDatabase = manage(database, {
    summary: `Manage a database on a ${product.name} single server`,
    examples: childExample('Create a database', module, 'name: orders'),
    notes,
    returns: { id: "The database's id.", name: 'Its name.' },
    options: {
      force_update: bool()
        .default(false)
        .doc('If charset or collation differs, deletes the database WITH ALL ITS DATA and creates an empty one.'),
    },
    async prepare({ args, live, plan }) {
      const current = live?.properties;
      const differing = (['charset', 'collation'] as const).find((key) => args[key] && !sameText(args[key], current?.[key]));
      if (!live || !differing) return undefined;
      const problem = `${differing} of ${args.name} cannot change in place from ${current?.[differing]} to ${args[differing]}`;
      if (!args.force_update) fail(`${problem}. Correct it, or set force_update to replace the database and lose its data.`);
      plan.warn(`${problem}, so force_update replaces the database with an empty one.`);
      await plan.remove(database, args);
      return undefined;
    },
    result: ({ after }) => (after ? { id: after.id, name: after.name } : {}),
  });

  const databaseInfo = info(database, {
    summary: `Get the databases of a ${product.name} single server`,
    examples: childExample("List a server's databases", `${module}_info`),
    notes,
    returns: { databases: 'The databases found.' },
    options: childFilters('database'),
    under: 'databases',
    describe: (body) => ({ ...describeChild(body), charset: body.properties?.charset, collation: body.properties?.collation }),
  });
  return [manageDatabase, databaseInfo];
}
