import { checkName } from '../../azure/ids.ts';
import { asArray } from '../../common/json.ts';
import { monitor, type Workspace } from '../../generated/monitor.ts';
import { dict, fail, type Plan, type Reader, sameText } from '../../kit/index.ts';

type Pack = { name: string; enabled?: boolean; displayName?: string };

export const intelligencePacks = dict<Record<string, boolean | null>>()
  .spec({ values: 'bool' })
  .doc('Solutions to turn on or off, by name. Those that it does not name stay as they are.');

/** Azure lists packs only as a whole, so a plan keeps the whole list under this id. */
const planId = (workspaceId: string): string => `${workspaceId}/intelligencePacks/all`;

export async function listPacks(azure: Reader, workspaceId: string): Promise<Pack[]> {
  if (azure.isPlanned(planId(workspaceId))) {
    return (await azure.find<{ packs?: Pack[] } & Workspace>(monitor.workspace, planId(workspaceId)))?.packs ?? [];
  }
  const { body } = await azure.send({ method: 'GET', url: `${workspaceId}/intelligencePacks`, api: monitor.workspace });
  return asArray(body) as Pack[];
}

function requirePack(packs: Pack[], name: string): Pack {
  const names = packs.map((pack) => pack.name).join(', ');
  return packs.find((pack) => sameText(pack.name, name)) ?? fail(`intelligence_packs names ${name}, which is none of: ${names}.`);
}

export async function planPacks(plan: Plan, workspaceId: string, wanted: Record<string, boolean | null>): Promise<void> {
  const packs = await listPacks(plan.azure, workspaceId);
  for (const [name, enabled] of Object.entries(wanted)) {
    if (enabled === null) continue;
    // Only a workspace that exists can say which packs there are.
    if (plan.azure.isPlanned(workspaceId) && !packs.some((pack) => sameText(pack.name, name))) packs.push({ name });
    const pack = requirePack(packs, name);
    if (pack.enabled === enabled) continue;
    const verb = enabled ? 'Enable' : 'Disable';
    plan.send({
      id: `${workspaceId}/intelligencePacks/${checkName(pack.name, 'A name in intelligence_packs')}`,
      verb: verb.toLowerCase(),
      async call(azure) {
        const spelled = requirePack(await listPacks(azure, workspaceId), name).name;
        return {
          method: 'POST',
          url: `${workspaceId}/intelligencePacks/${spelled}/${verb}`,
          api: monitor.workspace,
          repeatable: true,
        };
      },
      before: { enabled: pack.enabled },
      after: { enabled },
    });
    pack.enabled = enabled;
    plan.foresee(planId(workspaceId), { packs }, true);
  }
}
