import { fail } from '../common/failure.ts';

/** The API versions that each Azure Stack profile offers, by lower-case namespace or type. */
const PROFILES: Record<string, Record<string, string>> = {
  latest: {},
  '2020-09-01-hybrid': {
    'microsoft.authorization': '2015-07-01',
    'microsoft.compute': '2020-06-01',
    'microsoft.compute/disks': '2019-07-01',
    'microsoft.keyvault': '2019-09-01',
    'microsoft.network': '2018-11-01',
    'microsoft.network/dnszones': '2016-04-01',
    'microsoft.resources': '2019-10-01',
    'microsoft.storage': '2019-06-01',
  },
  '2019-03-01-hybrid': {
    'microsoft.authorization': '2015-07-01',
    'microsoft.compute': '2017-12-01',
    'microsoft.compute/disks': '2017-03-30',
    'microsoft.keyvault': '2016-10-01',
    'microsoft.network': '2017-10-01',
    'microsoft.network/dnszones': '2016-04-01',
    'microsoft.resources': '2018-05-01',
    'microsoft.storage': '2017-10-01',
  },
  '2018-03-01-hybrid': {
    'microsoft.authorization': '2015-07-01',
    'microsoft.compute': '2017-03-30',
    'microsoft.keyvault': '2016-10-01',
    'microsoft.network': '2017-10-01',
    'microsoft.network/dnszones': '2016-04-01',
    'microsoft.resources': '2018-02-01',
    'microsoft.storage': '2016-01-01',
  },
  '2017-03-09-profile': {
    'microsoft.authorization': '2015-07-01',
    'microsoft.compute': '2016-03-30',
    'microsoft.keyvault': '2016-10-01',
    'microsoft.network': '2015-06-15',
    'microsoft.network/dnszones': '2016-04-01',
    'microsoft.resources': '2016-02-01',
    'microsoft.storage': '2016-01-01',
  },
};

/** Gives a type's version under a profile, or nothing where the profile leaves the pinned version alone. */
export function apiProfile(name: string): (type: string) => string | undefined {
  const versions = Object.hasOwn(PROFILES, name) ? PROFILES[name] : undefined;
  if (!versions) fail(`api_profile must be one of: ${Object.keys(PROFILES).join(', ')}. Got: ${name}`);
  return (type) => {
    const [namespace = '', level] = type.toLowerCase().split('/');
    return versions[`${namespace}/${level}`] ?? versions[namespace];
  };
}
