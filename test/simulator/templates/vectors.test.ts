import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeShared, SHARED } from '../../support/shared.ts';
import { evaluated, load } from './support.ts';

describeShared('function vectors', () => {
  const { templates, expressions } = JSON.parse(readFileSync(`${SHARED}/azure/templates/function-vectors.json`, 'utf8'));

  test.each<any>(expressions)('$expression', ({ expression, expected, expectedError }) => {
    if (expectedError) expect(() => evaluated(expression)).toThrow(expectedError);
    else expect(evaluated(expression)).toEqual(expected);
  });

  test.each<any>(templates)('$name', ({ template, expectedOutputs }) => {
    const loaded = load(template);
    expect(Object.fromEntries(loaded.outputs(loaded.scope).map(({ name, value }) => [name, value]))).toMatchObject(
      expectedOutputs,
    );
  });
});
