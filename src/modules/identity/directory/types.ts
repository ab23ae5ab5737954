// The parts of Microsoft Graph v1.0's objects that the modules use. Graph sends null for whatever is not set.

export type DirectoryObject = { id?: string; displayName?: string; '@odata.type'?: string };

export type Group = DirectoryObject & {
  description?: string;
  mail?: string;
  mailNickname?: string;
  mailEnabled?: boolean;
  securityEnabled?: boolean;
};

export type User = DirectoryObject & {
  accountEnabled?: boolean;
  companyName?: string;
  givenName?: string;
  mail?: string;
  mailNickname?: string;
  mobilePhone?: string;
  onPremisesExtensionAttributes?: Record<string, string | null>;
  onPremisesImmutableId?: string;
  passwordProfile?: {
    password?: string;
    forceChangePasswordNextSignIn?: boolean;
    forceChangePasswordNextSignInWithMfa?: boolean;
  };
  surname?: string;
  usageLocation?: string;
  userPrincipalName?: string;
  userType?: string;
};

export type ServicePrincipal = DirectoryObject & {
  accountEnabled?: boolean;
  appId?: string;
  appRoleAssignmentRequired?: boolean;
  notes?: string;
  servicePrincipalNames?: string[];
  servicePrincipalType?: string;
};

type Credential = {
  customKeyIdentifier?: string;
  displayName?: string;
  endDateTime?: string;
  keyId?: string;
  startDateTime?: string;
};

export type KeyCredential = Credential & { key?: string; type?: string; usage?: string };
export type PasswordCredential = Credential & { hint?: string; secretText?: string };
export type OptionalClaim = { additionalProperties?: string[]; essential?: boolean; name?: string; source?: string };

export type AppRole = {
  allowedMemberTypes?: string[];
  description?: string;
  displayName?: string;
  id?: string;
  isEnabled?: boolean;
  value?: string;
};

export type Application = DirectoryObject & {
  api?: { requestedAccessTokenVersion?: number };
  appId?: string;
  appRoles?: AppRole[];
  identifierUris?: string[];
  isFallbackPublicClient?: boolean;
  keyCredentials?: KeyCredential[];
  notes?: string;
  optionalClaims?: { accessToken?: OptionalClaim[]; idToken?: OptionalClaim[]; saml2Token?: OptionalClaim[] };
  passwordCredentials?: PasswordCredential[];
  publicClient?: { redirectUris?: string[] };
  requiredResourceAccess?: { resourceAppId?: string; resourceAccess?: { id?: string; type?: string }[] }[];
  signInAudience?: string;
  spa?: { redirectUris?: string[] };
  web?: { homePageUrl?: string; implicitGrantSettings?: { enableAccessTokenIssuance?: boolean }; redirectUris?: string[] };
};
