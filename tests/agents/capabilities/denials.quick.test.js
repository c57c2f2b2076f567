import { expect, test } from 'vitest';
import { denialsIn } from '../../../agents/capabilities/sandbox/denials.ts';

test.each([
  ['Error: Got status code 403', ['drivers.test']],
  ['Couldn\'t find the version in "Connection blocked by network allowlist"', ['drivers.test']],
  ['expected 1 to equal 2', []],
])('after the output %j, the denied hosts that are named are %j', (output, hosts) => {
  const denials = denialsIn(output, new Set(['drivers.test']), () => false);
  expect(denials.map(({ value }) => value)).toEqual(hosts);
});
