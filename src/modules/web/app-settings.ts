import { mapValues, sameJson } from '../../common/json.ts';
import { type JsonObject, mergeList, type Plan, type Reader, type Scope } from '../../kit/index.ts';
import { MASK, type Secrets } from '../../options/secrets.ts';
import { configType } from './api.ts';

export type Settings = Record<string, string>;
type SettingsBody = { properties?: Settings };
type Setting = [name: string, value: string];

const API = configType<SettingsBody>();
const SECRET_NAME = /(password|pwd|secret|token|key|connection_?string)$/i;
const SECRET_VALUE = /(key|password|pwd|secret|sig)=|:\/\/[^/\s]*:[^/\s]*@/i;

const settingsId = (site: string): string => `${site}/config/appsettings`;

/** No diff shows any value. Those that look secret are hidden in messages and `invocation` too. */
export function concealSettings(settings: Settings | undefined, secrets: Secrets): void {
  for (const [name, value] of Object.entries(settings ?? {})) {
    if (SECRET_NAME.test(name) || SECRET_VALUE.test(value)) secrets.add(value);
  }
}

export async function readSettings(azure: Reader, site: string): Promise<Settings> {
  const id = settingsId(site);
  return (await azure.recall(id, () => azure.ask<SettingsBody>(API, id, 'list')))?.properties ?? {};
}

export interface SettingsChange {
  /** The task's `app_settings`. Undefined removes nothing. */
  given: Settings | undefined;
  /** Those that other options stand for. A given one of the same name wins. */
  implied: Settings;
  removesUnlisted: boolean;
}

/** Azure ignores case in the names of settings. */
export function mergeSettings(
  live: Settings,
  { given, implied, removesUnlisted }: SettingsChange,
  scope: Pick<Scope, 'args' | 'warn'>,
): Settings {
  const key = ([name]: Setting): string => name.toLowerCase();
  const named = Object.entries(given ?? {});
  const others = Object.entries(implied).filter((setting) => !named.map(key).includes(key(setting)));
  if (!given) return Object.fromEntries(new Map([...Object.entries(live), ...others].map((each) => [key(each), each])).values());
  const merged = mergeList<Setting, Setting>(
    {
      live: Object.entries(live),
      given: [...others, ...named],
      liveKey: key,
      givenKey: key,
      combine: (setting) => setting,
      describe: ([name]) => name,
      unlisted: { removed: removesUnlisted, purgeOption: 'purge_app_settings' },
    },
    { ...scope, label: 'app_settings' } as Scope,
  );
  return Object.fromEntries(merged);
}

/** One side of a diff: the names, and a mark on each value that differs from the one in `before`. */
export function shownSettings(settings: Settings, before: Settings = settings): JsonObject {
  const shown = (value: string, name: string): string =>
    Object.hasOwn(before, name) && before[name] !== value ? `${MASK} (changed)` : MASK;
  return { app_settings: mapValues(settings, shown) };
}

export function foreseeSettings(plan: Plan, site: string, settings: Settings): void {
  concealSettings(settings, plan.secrets);
  plan.foresee(settingsId(site), { properties: settings });
}

/** Azure replaces the settings whole, and restarts the app. */
export function planSettings(plan: Plan, site: string, live: Settings, wanted: Settings): void {
  if (sameJson(live, wanted)) return;
  plan.send({
    id: settingsId(site),
    verb: 'update',
    call: { method: 'PUT', url: settingsId(site), api: API, body: { properties: wanted } },
    before: shownSettings(live),
    after: shownSettings(wanted, live),
  });
  foreseeSettings(plan, site, wanted);
}
