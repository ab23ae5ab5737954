import { type Loaders, lazy } from '../lazy.ts';

export const vault: Loaders = {
  ...lazy(() => import('./vault.ts'), 'azure_rm_keyvault'),
  ...lazy(() => import('./vault-info.ts'), 'azure_rm_keyvault_info'),
  ...lazy(() => import('./secret.ts'), 'azure_rm_keyvaultsecret', 'azure_rm_keyvaultsecret_info'),
  ...lazy(() => import('./key.ts'), 'azure_rm_keyvaultkey'),
  ...lazy(() => import('./key-info.ts'), 'azure_rm_keyvaultkey_info'),
  ...lazy(() => import('./certificate.ts'), 'azure_rm_keyvaultcertificate', 'azure_rm_keyvaultcertificate_info'),
  ...lazy(() => import('./security-domain.ts'), 'azure_rm_keyvaultsecuritydomain'),
};
