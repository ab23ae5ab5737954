import type { Json, JsonObject } from '../../common/json.ts';
import { parsePath } from '../arm/paths.ts';
import { invalid } from './errors.ts';
import { evaluate } from './evaluate.ts';
import { plainGroupId, segments } from './resource-ids.ts';
import { type Declarations, type Declared, inResource, isDeployed } from './resources.ts';
import { member } from './values.ts';

export interface Dependency {
  on: Declared;
  /** Set where a `reference` or a `list` function makes the dependency. */
  through?: JsonObject;
}

/** A template's resources, found by any of the names that a template may call them. */
export class Graph {
  readonly resources: Declared[];
  readonly #bySymbol = new Map<string, Declared[]>();
  readonly #byName = new Map<string, Declared[]>();

  constructor({ resources, collections }: Declarations) {
    this.resources = resources;
    for (const name of collections) this.#bySymbol.set(name.toLowerCase(), []);
    for (const resource of resources) {
      const { id, type, name, symbol, collections: own } = resource;
      const { namespace, rest } = parsePath(id);
      index(this.#bySymbol, [symbol ?? '', ...own], resource);
      index(
        this.#byName,
        [id, name, `${type}/${name}`, [namespace, ...rest].join('/'), rest.join('/'), rest.at(-1) ?? ''],
        resource,
      );
    }
  }

  /** The resources of a symbolic name or a loop. */
  collection(name: string): Declared[] | undefined {
    return this.#bySymbol.get(name.toLowerCase());
  }

  /** The one resource that a `reference` means. Of namesakes with opposite conditions, it is the deployed one. */
  find(name: string): Declared | undefined {
    const symbolic = this.collection(name)?.find(({ symbol }) => symbol?.toLowerCase() === name.toLowerCase());
    const named = this.#byName.get(keyFor(name)) ?? [];
    const deployed = named.filter(isDeployed);
    const exact = deployed.filter((each) => each.name.toLowerCase() === name.toLowerCase());
    if (!symbolic && exact.length > 1) invalid(`The template reference '${name}' is ambiguous. Use the resource's id.`);
    return symbolic ?? exact[0] ?? deployed[0] ?? named[0];
  }

  /** What a resource's `dependsOn` names. */
  dependsOn(resource: Declared): Declared[] {
    const namesOf = (): Json[] => [evaluate(member(resource.source, 'dependsOn') ?? [], resource.scope)].flat(2);
    const found = inResource(resource, () =>
      namesOf().flatMap((name) => {
        if (typeof name !== 'string') invalid('Its dependsOn must be a list of strings.');
        const [collection, named] = [this.collection(name), this.#byName.get(keyFor(name))];
        const matches = (resource.symbol === undefined && named ? [...named, ...(collection ?? [])] : collection) ?? named;
        if (!matches && resource.wanted) invalid(`The resource '${name}' is not defined in the template.`);
        resource.scope.host.budget.spend(matches?.length ?? 0);
        return matches?.filter((match) => match !== resource || matches.length === 1) ?? [];
      }),
    );
    return [...new Set(found)];
  }
}

/** The resources in the template's order, except that each comes after those it waits for. */
export function inOrder(resources: Declared[], waitsFor: (resource: Declared) => Declared[]): Declared[] {
  const done = new Set<Declared>();
  const open = new Set<Declared>();
  const visit = (resource: Declared): void => {
    if (done.has(resource)) return;
    if (open.has(resource)) invalid(`Circular dependency detected on resource: '${resource.id}'.`, resource.path);
    open.add(resource);
    for (const other of waitsFor(resource)) visit(other);
    done.add(resource);
  };
  for (const resource of resources) visit(resource);
  return [...done];
}

function keyFor(name: string): string {
  return segments(plainGroupId(name)).join('/').toLowerCase();
}

function index(map: Map<string, Declared[]>, names: string[], resource: Declared): void {
  for (const key of new Set(names.map(keyFor).filter(Boolean))) map.set(key, [...(map.get(key) ?? []), resource]);
}
