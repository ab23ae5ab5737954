import { groupOf, idKey, nameOf } from '../../azure/ids.ts';
import { normalLocation } from '../../common/text.ts';
import { type AppServicePlan, type Site, web } from '../../generated/web.ts';
import { bool, fail, int, type Plan, resolveRef, sameText, str, strOrDict } from '../../kit/index.ts';
import { appServicePlan, skuName } from './app-service-plan.ts';

export const hostingPlan = strOrDict({
  name: str().doc("The plan's name."),
  id: str().doc("The plan's id, in place of its name."),
  resource_group: str().doc("The plan's resource group, if it is not the app's."),
  sku: str().doc('The size of a plan that has to be created.'),
  is_linux: bool().doc('Whether a plan that has to be created runs Linux.'),
  number_of_workers: int().doc('How many machines a plan that has to be created has.'),
  location: str().doc("The region of a plan that has to be created, if it is not the app's."),
}).doc('The App Service plan, as a name, an id or a dict. A dict with sku creates the plan if it is missing.');

type GivenPlan = typeof hostingPlan.value;
type PlanDict = Exclude<GivenPlan, string>;

/** What an app inherits from its plan. */
export interface Hosting {
  planId: string | undefined;
  location: string | undefined;
  system: 'linux' | 'windows' | 'windows containers';
}

export function hostingOf(body: Site | AppServicePlan, planId: string | undefined): Hosting {
  const { reserved, hyperV } = body.properties ?? {};
  return { planId, location: body.location, system: reserved ? 'linux' : hyperV ? 'windows containers' : 'windows' };
}

/** Finds the app's plan, and plans its creation if need be. Undefined for a new app whose task names none. */
export async function planHosting(
  plan: Plan,
  siteId: string,
  live: Site | undefined,
  args: { plan?: GivenPlan; location?: string },
): Promise<Hosting | undefined> {
  const current = live?.properties?.serverFarmId;
  if (!args.plan) return live && hostingOf(live, current);
  const id = resolveRef(args.plan, web.plan, siteId, 'plan');
  const wanted: PlanDict = typeof args.plan === 'string' ? {} : args.plan;
  const { sku, is_linux, number_of_workers } = wanted;
  const location = wanted.location ?? args.location;
  const describesPlan = (sku ?? is_linux ?? number_of_workers ?? wanted.location) !== undefined;
  if (live && idKey(current ?? '') === idKey(id) && !describesPlan) return hostingOf(live, current);

  const found = await plan.azure.find(web.plan, id);
  if (found) {
    warnOfDifferences(plan, wanted, found);
    return hostingOf(found, id);
  }
  const address = { resource_group: groupOf(id), name: nameOf(id) };
  if (idKey(plan.azure.idOf(appServicePlan, address)) !== idKey(id)) fail(`The plan ${id} does not exist.`);
  if (!sku) fail(`The plan ${nameOf(id)} does not exist in ${groupOf(id)}. To create it, give plan as a dict with name and sku.`);
  const options = { ...address, location, sku, is_linux, number_of_workers: number_of_workers?.toString() };
  return hostingOf((await plan.ensure(appServicePlan, options)).after, id);
}

/** Other apps may share the plan, so an app's task never resizes it. */
function warnOfDifferences(plan: Plan, wanted: PlanDict, { name, sku, location = '', properties }: AppServicePlan): void {
  const pairs = {
    sku: [wanted.sku && skuName(wanted.sku), sku?.name],
    is_linux: [wanted.is_linux, properties?.reserved ?? false],
    number_of_workers: [wanted.number_of_workers, sku?.capacity || 1],
    location: [wanted.location && normalLocation(wanted.location), normalLocation(location)],
  };
  for (const [option, [given, actual]] of Object.entries(pairs)) {
    if (given === undefined || sameText(given, actual)) continue;
    plan.warn(`plan.${option} applies to a new plan only, so ${name} keeps ${actual}. Manage it with azure_rm_appserviceplan.`);
  }
}
