import { resolveSettings, type SignInOptions } from '../../azure/sign-in/settings.ts';
import { fail, query } from '../../kit/index.ts';
import { principalsOf } from './service-principal.ts';

/** The worker's side of the lookup `azure_service_principal_attribute`. It takes the common options and no others. */
export const servicePrincipalLookup = query({
  summary: 'Look up the object id of the service principal that is signed in',
  examples: `
- name: Show the object id
  ansible.builtin.debug:
    msg: "{{ lookup('azure.azcollection.azure_service_principal_attribute') }}"`,
  returns: { values: 'The object id, or nothing if the client has no service principal in the tenant.' },
  options: {},
  async plan(args, _, { environment }) {
    const clientId =
      resolveSettings(args as SignInOptions, environment).client_id ||
      fail('This lookup needs to know the service principal: give client_id, or set AZURE_CLIENT_ID.');
    return async (azure) => ({ values: (await principalsOf(azure, clientId)).map(({ id }) => `${id}`) });
  },
});
