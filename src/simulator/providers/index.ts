import type { Provider } from '../arm/rules.ts';
import { authorization } from './authorization/index.ts';
import { compute } from './compute/index.ts';
import { containerService } from './container-service/index.ts';
import { deployments } from './deployments/index.ts';
import { keyVault } from './key-vault/index.ts';
import { managedIdentity } from './managed-identity/index.ts';
import { marketplace } from './marketplace/index.ts';
import { network } from './network/index.ts';
import { networkServices } from './network-services/index.ts';
import { operationalInsights } from './operational-insights/index.ts';
import { resources } from './resources/index.ts';
import { storage } from './storage/index.ts';

export const PROVIDERS: Provider[] = [
  authorization,
  compute,
  containerService,
  deployments,
  keyVault,
  managedIdentity,
  marketplace,
  network,
  networkServices,
  operationalInsights,
  resources,
  storage,
];
