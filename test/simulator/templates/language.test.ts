import { describe, expect, test } from 'vitest';
import { evaluated, load, TARGET } from './support.ts';

test.each<[string, unknown]>([
  ['[[kept]', '[kept]'],
  ['[not] an expression', '[not] an expression'],
  ["[CONCAT('it''s', 1, true())]", "it's1True"],
  ["[createObject('Key', 1).key]", 1],
  ["[if(false(), fail('no'), 2)]", 2],
  ["[format('{0:D3}|{1,-3}|{2:x}|{{}}', 7, 'a', 255)]", '007|a  |ff|{}'],
  ["[dateTimeAdd('2024-01-31T00:00:00Z', 'P1M')]", '2024-02-29T00:00:00Z'],
  ["[dateTimeAdd('2024-01-01 10:00:00Z', '-PT1H', 'ddd dd MMM HH:mm')]", 'Mon 01 Jan 09:00'],
  [`[union(json('{a:{b:1},c:[1]}'), json('{A:{d:2},c:[2]}'))]`, { a: { b: 1, d: 2 }, c: [2] }],
  ["[groupBy(createArray('ab', 'ac', 'b'), lambda('x', first(lambdaVariables('x'))))]", { a: ['ab', 'ac'], b: ['b'] }],
  ["[map(createArray('a', 'b'), lambda('x', 'i', lambdaVariables('i')))]", [0, 1]],
  ["[tryGet(json('{a:[{b:1}]}'), 'a', 3, 'b')]", null],
  ['[div(-7, 2)]', -3],
  ["[resourceId('A.B/c/d', 'x', 'y')]", `${TARGET}/providers/A.B/c/x/d/y`],
  ["[resourceId('other', 'A.B/c', 'x')]", '/subscriptions/s/resourceGroups/other/providers/A.B/c/x'],
  ["[extensionResourceId(resourceGroup().id, 'A.B/c', 'x')]", `${TARGET}/providers/A.B/c/x`],
  ["[pickZones('Microsoft.Compute', 'virtualMachines', 'East US', 2, 1)]", ['2', '3']],
])('%s', (expression, expected) => expect(evaluated(expression)).toEqual(expected));

test.each([
  ['[nothing()]', "function 'nothing' is not valid"],
  ['[utcNow()]', "only be used in a parameter's default"],
  ["[reference('x')]", 'not expected at this location'],
  ['[copyIndex()]', 'not expected at this location'],
  ["[variables('result')]", 'circular'],
  ["[resourceId('A.B/c/d', 'x')]", "requires '2' resource name"],
  ['[createObject().constructor]', "property 'constructor' doesn't exist"],
])('%s is refused', (expression, message) => expect(() => evaluated(expression)).toThrow(message));

test('property loops nest, and each index is known by its name', () => {
  const cells = { name: 'cells', count: 2, input: "[add(copyIndex('rows', 10), copyIndex('cells'))]" };
  expect(evaluated({ copy: [{ name: 'rows', count: 2, input: { copy: [cells] } }] })).toEqual({
    rows: [{ cells: [10, 11] }, { cells: [11, 12] }],
  });
});

test('variables and outputs have loops, and outputs have conditions', () => {
  const template = load({
    variables: { copy: [{ name: 'names', count: 2, input: "[concat('n', copyIndex('names'))]" }] },
    outputs: {
      upper: { type: 'array', copy: { count: 2, input: "[toUpper(variables('names')[copyIndex()])]" } },
      absent: { type: 'string', condition: false, value: "[fail('unused')]" },
    },
  });
  expect(template.outputs(template.scope)).toEqual([{ name: 'upper', type: 'Array', secure: false, value: ['N0', 'N1'] }]);
});

test('a user function sees its own parameters and checks them', () => {
  const twice = { parameters: [{ name: 'n', type: 'int' }], output: { type: 'int', value: "[mul(parameters('n'), 2)]" } };
  const parts = { functions: [{ namespace: 'my', members: { twice } }] };
  expect(evaluated('[my.twice(4)]', parts)).toBe(8);
  expect(() => evaluated("[my.twice('4')]", parts)).toThrow("type 'Integer'");
});

test('__proto__ stays data', () => {
  const value = evaluated(`[union(createObject('__proto__', createObject('a', 1)), json('{"__proto__": {"b": 2}}'))]`);
  expect(JSON.stringify(value)).toBe('{"__proto__":{"a":1,"b":2}}');
  expect(JSON.stringify(evaluated({ "[concat('__proto', '__')]": { c: 3 } }))).toBe('{"__proto__":{"c":3}}');
});

describe('parameters', () => {
  const definitions = {
    cat: {
      type: 'object',
      properties: { lives: { type: 'int', maxValue: 9 }, name: { type: 'string', nullable: true } },
      additionalProperties: false,
    },
    pet: { type: 'object', discriminator: { propertyName: 'kind', mapping: { cat: { $ref: '#/definitions/cat' } } } },
  };
  const bind = (schema: object, given: object) =>
    load({ languageVersion: '2.0', definitions, parameters: { p: schema } }, given).parameter('p');
  const pets = { type: 'array', items: { $ref: '#/definitions/pet' } };

  test('take defaults, nulls and values of a defined type', () => {
    expect(bind({ type: 'string', defaultValue: '[utcNow()]' }, {})).toBe('20260102T030405Z');
    expect(bind({ type: 'int', nullable: true }, {})).toBeNull();
    expect(bind(pets, { P: [{ kind: 'cat', lives: 9 }] })).toEqual([{ kind: 'cat', lives: 9 }]);
  });

  test.each<[object, object, string]>([
    [{ type: 'int' }, {}, "'p' is not provided"],
    [{ type: 'int' }, { p: 1, q: 2 }, "'q' in the parameters file"],
    [{ type: 'int' }, { p: '1' }, "Expected a value of type 'Integer'"],
    [{ type: 'string', minLength: 2 }, { p: 'a' }, "greater than or equal to '2'"],
    [pets, { p: [{ kind: 'cat', lives: 10 }] }, "At '[0].lives'"],
    [pets, { p: [{ kind: 'cat' }] }, "'[0].lives' is missing"],
    [pets, { p: [{ kind: 'cat', lives: 1, wings: 2 }] }, "'[0].wings' is not allowed"],
    [pets, { p: [{ kind: 'dog' }] }, "must be one of 'cat'"],
  ])('%j refuses %j', (schema, given, message) => expect(() => bind(schema, given)).toThrow(message));
});

describe('limits', () => {
  const doubling = (step: string) =>
    `[reduce(range(0, 100), 'ab', lambda('a', 'b', ${step}(lambdaVariables('a'), lambdaVariables('a'))))]`;
  const loop = (body: string) => `length(map(range(0, 10000), lambda('i', ${body})))`;

  test.each<[string, unknown]>([
    ['length of a language expression', `['${'a'.repeat(25_000)}']`],
    ['nesting of a language expression', `[${'not('.repeat(3000)}true()${')'.repeat(3000)}]`],
    ['size of a value', doubling('concat')],
    ['size of a value', doubling('createArray')],
    ['size of a value', "[padLeft('a', 2000000000)]"],
    ['nesting of a value', "[reduce(range(0, 9000), 1, lambda('a', 'b', createArray(lambdaVariables('a'))))]"],
    ['evaluation steps', `[${loop(loop('1'))}]`],
    ['from 0 to 800', { copy: [{ name: 'a', count: 801, input: 1 }] }],
  ])('%s', (message, value) => expect(() => evaluated(value)).toThrow(message));

  test('endless recursion', () => {
    const functions = [{ namespace: 'my', members: { again: { output: { type: 'int', value: '[my.again()]' } } } }];
    expect(() => evaluated('[my.again()]', { functions })).toThrow('depth of evaluation');
  });
});
