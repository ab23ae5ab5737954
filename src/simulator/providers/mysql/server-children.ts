import { isIPv4 } from 'node:net';
import { asObject, type JsonObject } from '../../../common/json.ts';
import { sameText } from '../../../common/text.ts';
import { ArmError, notSimulated, refuse } from '../../arm/errors.ts';
import type { ArmPath } from '../../arm/paths.ts';
import type { Answer, TypeRules } from '../../arm/rules.ts';
import type { Parameter } from './parameters.ts';

export const ACCEPTED: Answer = { status: 202, poll: 'both', empty: true };
export const ANSWERS = { create: ACCEPTED, update: ACCEPTED, patch: ACCEPTED, delete: ACCEPTED };

const byNumbers = new Intl.Collator('en', { numeric: true }).compare;

function notFound({ type, name }: ArmPath): ArmError {
  return new ArmError(404, 'ResourceNotFound', `The requested resource of type '${type}' with name '${name}' was not found.`);
}

export function databaseRules(serverType: string, usualEncoding: JsonObject): TypeRules {
  return {
    type: `${serverType}/databases`,
    answers: ANSWERS,
    notFound,
    // Azure takes a character set and a collation only together, and only for a new database.
    write({ body, properties: { charset, collation }, previous }) {
      if (charset && collation && !sameText(String(collation).split('_')[0], charset)) {
        refuse(400, 'InvalidParameterValue', `The collation '${collation}' is not valid for the character set '${charset}'.`);
      }
      body.properties = previous?.properties ?? (charset && collation ? { charset, collation } : usualEncoding);
    },
  };
}

export function firewallRules(serverType: string): TypeRules {
  return {
    type: `${serverType}/firewallRules`,
    answers: ANSWERS,
    notFound,
    write({ properties }) {
      const [start, end] = [String(properties.startIpAddress), String(properties.endIpAddress)];
      if (!isIPv4(start) || !isIPv4(end) || byNumbers(start, end) > 0) {
        refuse(400, 'InvalidParameterValue', `The range from '${start}' to '${end}' is not a valid range of IPv4 addresses.`);
      }
    },
  };
}

function allows({ dataType, allowedValues }: Parameter, value: string): boolean {
  if (dataType === 'String') return true;
  if (dataType === 'Integer' || dataType === 'Numeric') {
    const [least, most] = allowedValues.split('-').map(Number);
    return Number(value) >= Number(least) && Number(value) <= Number(most);
  }
  const items = dataType === 'Set' ? value.split(',') : [value];
  return items.every((item) => allowedValues.split(',').some((allowed) => sameText(allowed, item)));
}

export function parameterRules(serverType: string, parameters: Record<string, Parameter>): TypeRules {
  const unknown = ({ name }: ArmPath): never => notSimulated(`the server parameter ${name}`);
  return {
    type: `${serverType}/configurations`,
    answers: ANSWERS,
    notFound: unknown,
    write({ path, body, properties: { value, source } }) {
      const parameter = Object.hasOwn(parameters, path.name) ? (parameters[path.name] as Parameter) : unknown(path);
      const resets = source === 'system-default' || value === undefined;
      if (!resets && !allows(parameter, String(value))) {
        const message = `The value '${value}' for configuration '${path.name}' is not valid. The allowed values are '${parameter.allowedValues}'.`;
        refuse(400, 'InvalidConfigurationValue', message);
      }
      body.properties = {
        ...parameter,
        value: resets ? parameter.defaultValue : String(value),
        source: resets ? 'system-default' : 'user-override',
      };
    },
    view({ name, properties }) {
      const description = `The server parameter ${name}.`;
      Object.assign(asObject(properties), { description, isConfigPendingRestart: 'False', isDynamicConfig: 'True' });
    },
  };
}
