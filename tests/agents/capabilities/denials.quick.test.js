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

test.each([
  ['curl: (6) Could not resolve host: api.corp.test', 'api.corp.test (add it to allow_hosts)'],
  ['dial tcp: lookup api.corp.test on 127.0.0.1:53: connection refused', 'api.corp.test (add it to allow_hosts)'],
  ["NameResolutionError: Failed to resolve 'api.corp.test' ([Errno -3])", 'api.corp.test (add it to allow_hosts)'],
  ['getaddrinfo EAI_AGAIN a.test.org', 'a.test.org (add it to allow_hosts, and have the program use HTTPS_PROXY)'],
])('the failed lookup in %j is given its remedy', (output, remedy) => {
  const denials = denialsIn(output, new Set(), () => false);
  expect(denials.map(({ clause }) => clause)).toEqual([`the host ${remedy}`]);
});
