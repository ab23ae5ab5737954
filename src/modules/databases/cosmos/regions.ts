import { normalLocation } from '../../../common/text.ts';
import { type CosmosAccountBody as Account, databases, type Location } from '../../../generated/databases.ts';
import { fail, type JsonObject, KNOWN_AFTER_APPLY, type Plan } from '../../../kit/index.ts';

const regionOf = ({ locationName = '' }: Location): string => normalLocation(locationName);

const inOrder = (regions: Location[]): Location[] =>
  regions.toSorted((a, b) => (a.failoverPriority ?? 0) - (b.failoverPriority ?? 0));

export function checkPriorities(regions: Location[]): void {
  if (regions.length > 0 && inOrder(regions).every(({ failoverPriority }, at) => failoverPriority === at)) return;
  const given = regions.map((region) => `${regionOf(region)} ${region.failoverPriority}`).join(', ');
  fail(`geo_rep_locations must have each failover_priority once, counting from 0, but would have: ${given || 'no region'}.`);
}

/** The lists that Azure derives from an account's regions. */
export function placedIn({ name, properties }: Account, regions: Location[]): NonNullable<Account['properties']> {
  const locations = inOrder(regions).map((region) => ({
    id: `${name}-${regionOf(region)}`,
    documentEndpoint: KNOWN_AFTER_APPLY,
    provisioningState: 'Succeeded',
    ...region,
  }));
  const writeLocations = properties?.enableMultipleWriteLocations ? locations : locations.slice(0, 1);
  return { locations, readLocations: locations, failoverPolicies: locations, writeLocations };
}

/**
 * Azure changes regions only in a request that changes nothing else, and reorders them only through an action.
 * New regions are added before old ones go, so the data is never in fewer places than the task asks for.
 */
export function planRegions(plan: Plan, id: string, account: Account, wanted: Location[]): void {
  const api = databases.cosmosAccount;
  const live = inOrder(account.properties?.locations ?? []);
  const known = new Map([...wanted, ...live].map((region) => [regionOf(region), region]));
  const [before, after] = [live.map(regionOf), inOrder(wanted).map(regionOf)];
  const turns = (regions: Location[]): string =>
    inOrder(regions)
      .map(({ failoverPriority }) => failoverPriority)
      .join();
  if (before.join() === after.join() && turns(live) === turns(wanted)) return;
  checkPriorities(wanted);

  const ranked = (names: string[]): Location[] =>
    names.map((locationName, failoverPriority) => ({ locationName, failoverPriority }));
  const zoned = (names: string[]): Location[] =>
    ranked(names).map((region) => ({ ...region, isZoneRedundant: known.get(regionOf(region))?.isZoneRedundant ?? false }));
  const sides: Record<'before' | 'after', JsonObject> = { before: { regions: before }, after: { regions: after } };
  const setRegions = (verb: string, names: string[]): void => {
    plan.send({ id, verb, call: { method: 'PATCH', url: id, api, body: { properties: { locations: zoned(names) } } }, ...sides });
  };

  const widened = [...new Set([...before, ...after])];
  const reordered = [...new Set([...after, ...before])];
  if (widened.length > before.length) setRegions('add regions to', widened);
  if (widened.join() !== reordered.join()) {
    plan.act(api, id, 'failoverPriorityChange', { ...sides, body: { failoverPolicies: ranked(reordered) }, repeatable: true });
  }
  if (reordered.length > after.length) setRegions('remove regions from', after);
  if (before[0] !== after[0]) plan.warn(`geo_rep_locations: the write region fails over from ${before[0]} to ${after[0]}.`);
  plan.foresee(id, { ...account, properties: { ...account.properties, ...placedIn(account, zoned(after)) } });
}
