import { withAnsible } from '../../src/cli/ansible/provision.ts';

/** Installs Ansible if the machine has none, once, before the test processes would each try to. */
export function setup() {
  if (!process.env.LAZULI_TEST_ANSIBLES) withAnsible(process.env);
}
