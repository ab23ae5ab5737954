import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeShared, SHARED } from '../../support/shared.ts';
import { evaluated, load } from './support.ts';

/** This vector's template multiplies 5 by 3 and then by 3 again, and its expected output leaves the last step out. */
const ERRATA: Record<string, object> = { 'numeric/mul': { mulResult: 45 } };

describeShared('function vectors', () => {
  const { templates, expressions } = JSON.parse(readFileSync(`${SHARED}/azure/templates/function-vectors.json`, 'utf8'));

  test.each<any>(expressions)('$expression', ({ expression, expected, expectedError }) => {
    if (expectedError) expect(() => evaluated(expression)).toThrow(expectedError);
    else expect(evaluated(expression)).toEqual(expected);
  });

  test.each<any>(templates)('$name', ({ name, template, expectedOutputs }) => {
    const loaded = load(template);
    expect(Object.fromEntries(loaded.outputs(loaded.scope).map(({ name, value }) => [name, value]))).toMatchObject(
      ERRATA[name] ?? expectedOutputs,
    );
  });
});
