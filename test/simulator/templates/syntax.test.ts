import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TemplateError } from '../../../src/simulator/templates/errors.ts';
import { parseLooseJson } from '../../../src/simulator/templates/loose-json.ts';
import { type Expression, parseExpression } from '../../../src/simulator/templates/syntax.ts';
import { evaluated } from './support.ts';

const RUNS = { seed: 7, numRuns: 500 };

const { node } = fc.letrec<{ node: Expression; call: Expression; target: Expression }>((tie) => ({
  node: fc.oneof(
    { maxDepth: 4 },
    fc.record({ kind: fc.constant('literal' as const), value: fc.oneof(fc.string(), fc.integer()) }),
    tie('target'),
  ),
  call: fc.record({
    kind: fc.constant('call' as const),
    name: fc.constantFrom('f', 'concat', 'my.fn'),
    args: fc.array(tie('node'), { maxLength: 3 }),
  }),
  target: fc.oneof(
    { maxDepth: 2 },
    tie('call'),
    fc.record({ kind: fc.constant('access' as const), target: tie('target'), key: tie('node') }),
  ),
}));

function print(each: Expression, gap: string): string {
  if (each.kind === 'literal') return typeof each.value === 'number' ? `${each.value}` : `'${each.value.replaceAll("'", "''")}'`;
  if (each.kind === 'access') return `${print(each.target, gap)}${gap}[${print(each.key, gap)}${gap}]`;
  return `${each.name}${gap}(${each.args.map((arg) => print(arg, gap)).join(`${gap},${gap}`)})`;
}

function faultOf(work: () => unknown) {
  try {
    work();
    return 'none';
  } catch (error) {
    return error instanceof TemplateError ? 'template' : error;
  }
}

test('a printed expression parses back to itself, whatever the spacing', () => {
  fc.assert(
    fc.property(node, fc.constantFrom('', ' ', '\r\n\t'), (each, gap) => {
      expect(parseExpression(`[${print(each, gap)}]`)).toEqual(each);
    }),
    RUNS,
  );
});

test('any run of tokens parses or is a template error', () => {
  const token = fc.oneof(
    fc.constantFrom('(', ')', '[', ']', ',', '.', "'", "''", '-', '1', 'concat', 'f(', ' '),
    fc.string({ maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(token, { maxLength: 12 }), (tokens) => {
      expect(['none', 'template']).toContain(faultOf(() => parseExpression(`[${tokens.join('')}]`)));
    }),
    RUNS,
  );
});

test('any arguments to a function give a value or a template error', () => {
  const names =
    `add array base64ToJson bool cidrHost cidrSubnet concat contains createObject dataUriToString dateTimeAdd div first
    dateTimeFromEpoch flatten float format guid indexFromEnd indexOf int intersection items join json length map max padLeft parseCidr
    pickZones range replace resourceId shallowMerge skip sort split substring tryGet union uri uriComponent copyIndex`.split(
      /\s+/,
    );
  const argument = fc.constantFrom(
    ...['0', '-1', '3', '9007199254740991', "''", "'a'", "'{0:X}{1,9}'", "'\ud800%'", "'10.0.0.0/8'", "'P1D'", "'2020-01-31'"],
    ...['null()', 'true()', 'createArray(1, 2)', "createObject('a', 1)", "lambda('x', 1)"],
  );
  fc.assert(
    fc.property(fc.constantFrom(...names), fc.array(argument, { minLength: 1, maxLength: 3 }), (name, args) => {
      expect(['none', 'template']).toContain(faultOf(() => evaluated(`[${name}(${args})]`)));
    }),
    { ...RUNS, numRuns: 4000 },
  );
});

test('the loose reader agrees with JSON on strict JSON', () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 3 }), (text) => {
      expect(parseLooseJson(text)).toEqual(JSON.parse(text));
    }),
    RUNS,
  );
});

test('the loose reader takes comments, bare keys, single quotes, line breaks and trailing commas', () => {
  expect(parseLooseJson(`{ // note\n a: 'it\\'s "so"', /* x */ "b": ["1\n//2",], }`)).toEqual({ a: `it's "so"`, b: ['1\n//2'] });
  expect(() => parseLooseJson('{"a": "open')).toThrow('not valid JSON');
});
