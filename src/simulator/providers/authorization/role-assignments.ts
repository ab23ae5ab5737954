import { asObject, getAt, type JsonObject } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { ArmError, refuse } from '../../arm/errors.ts';
import { lastName } from '../../arm/paths.ts';
import type { Provider, TypeRules, Write } from '../../arm/rules.ts';
import type { Stored } from '../../arm/store.ts';
import { equals } from '../resources/filter.ts';
import { assignableScopes, findRole, roleId } from './role-definitions.ts';
import { authorship, deleteAndReturn, isGuid, listAround, NAMESPACE, reaches } from './scopes.ts';

const TYPE = `${NAMESPACE}/roleAssignments`;

function checkRole({ cloud, path }: Write, name: string): void {
  const role = findRole(cloud, name);
  if (!role) refuse(400, 'RoleDefinitionDoesNotExist', `The specified role definition with ID '${name}' does not exist.`);
  if (!assignableScopes(role).some((scope) => reaches(cloud, scope, path.scope))) {
    refuse(
      400,
      'RoleAssignmentScopeNotAssignableToRoleDefinition',
      `The role ${name} is not available for assignment at this scope.`,
    );
  }
}

export const roleAssignments: TypeRules = {
  type: TYPE,
  answers: { update: { status: 201 } },
  notFound: ({ name }) => new ArmError(404, 'RoleAssignmentNotFound', `The role assignment '${name}' is not found.`),
  write(write) {
    const { cloud, id, path, properties, previous } = write;
    if (!isGuid(path.name)) refuse(400, 'InvalidRoleAssignmentId', `The role assignment ID '${path.name}' must be a GUID.`);
    if (!isGuid(properties.principalId)) refuse(400, 'InvalidPrincipalId', 'The principal ID must be a GUID.');
    const role = lastName(String(properties.roleDefinitionId));
    checkRole(write, role);
    properties.roleDefinitionId = roleId(path, role);
    const grantsTheSame = (other: JsonObject): boolean =>
      ['principalId', 'roleDefinitionId'].every((key) => sameText(getAt(other, ['properties', key]), properties[key]));
    if (previous && !grantsTheSame(previous)) {
      refuse(
        400,
        'RoleAssignmentUpdateNotPermitted',
        'Tenant ID, application ID, principal ID, and scope are not allowed to be updated.',
      );
    }
    if (cloud.store.list(`${path.scope}/providers/${TYPE}`).some((other) => other.id !== id && grantsTheSame(other.body))) {
      refuse(409, 'RoleAssignmentExists', 'The role assignment already exists.');
    }
    // There is no directory to ask, and automation mostly assigns roles to identities.
    properties.principalType ??= 'ServicePrincipal';
    for (const key of ['condition', 'conditionVersion', 'delegatedManagedIdentityResourceId', 'description'])
      properties[key] ??= null;
    Object.assign(properties, { scope: path.scope || '/' }, authorship(write, asObject(previous?.properties)));
  },
};

const isFor = equals<Stored>(({ body }) => getAt(body, 'properties.principalId'));

export const roleAssignmentRoutes: Provider['routes'] = {
  [`GET **/providers/${TYPE}`]: listAround(TYPE, { principalid: isFor, assignedto: isFor }),
  [`DELETE **/providers/${TYPE}/:name`]: (call) => deleteAndReturn(call),
};
