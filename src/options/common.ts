import type { Constraints, OptionSpecs } from './spec.ts';

export const DEFAULT_WAIT_SECONDS = 7200;

/** The options of every module. Their defaults yield to the environment, so validation does not fill them in. */
export const COMMON_OPTIONS: OptionSpecs = {
  auth_source: {
    type: 'str',
    default: 'auto',
    defaultOnCreate: true,
    choices: ['auto', 'cli', 'env', 'credential_file', 'msi'],
    description: 'Where credentials come from. auto tries the task, the environment, ~/.azure/credentials, then the Azure CLI.',
  },
  profile: { type: 'str', description: 'A profile in ~/.azure/credentials.' },
  subscription_id: { type: 'str', description: 'The subscription to work in. It wins over every other source.' },
  client_id: { type: 'str', noLog: true, description: 'The id of a service principal or a user-assigned managed identity.' },
  secret: { type: 'str', noLog: true, secret: true, description: "The service principal's secret." },
  tenant: { type: 'str', noLog: true, description: 'The Entra ID tenant.' },
  ad_user: { type: 'str', noLog: true, description: 'A user to sign in as, with password.' },
  password: { type: 'str', noLog: true, secret: true, description: "The user's password." },
  cloud_environment: {
    type: 'str',
    default: 'AzureCloud',
    defaultOnCreate: true,
    description: 'AzureCloud, AzureChinaCloud, AzureUSGovernment, or the URL of a Resource Manager such as Azure Stack.',
  },
  cert_validation_mode: { type: 'str', choices: ['validate', 'ignore'], description: 'Whether TLS certificates are checked.' },
  api_profile: {
    type: 'str',
    default: 'latest',
    description: 'An Azure Stack profile, such as 2020-09-01-hybrid, whose API versions to use.',
  },
  adfs_authority_url: { type: 'str', description: "A sign-in authority to use in place of the cloud's own." },
  log_mode: {
    type: 'str',
    noLog: true,
    description: 'file or stderr: logs the method, URL, status and request id of each request.',
  },
  log_path: { type: 'str', noLog: true, description: 'The file that log_mode file appends to.' },
  x509_certificate_path: {
    type: 'path',
    noLog: true,
    description: "A PEM file with the service principal's certificate and key.",
  },
  thumbprint: { type: 'str', noLog: true, description: 'The thumbprint that the certificate must have.' },
  disable_instance_discovery: {
    type: 'bool',
    default: false,
    defaultOnCreate: true,
    description: "Skips asking Microsoft's public sign-in host about the authority.",
  },
  oidc_token: { type: 'str', noLog: true, secret: true, description: 'A federated token, for workload identity.' },
  oidc_token_file_path: { type: 'path', description: 'A file that holds a federated token, for workload identity.' },
};

export const COMMON_CONSTRAINTS: Constraints = { requiredIf: [['log_mode', 'file', ['log_path']]] };
