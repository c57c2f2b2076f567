import { request } from 'node:http';
import { expect, test } from 'vitest';
import { startDashboard } from '../../support/dashboard.js';
import { Home } from '../../support/home.js';

test('it answers only with its token, at its own host and from its own origin', async () => {
  const { url } = await startDashboard(new Home());
  const authorization = `Bearer ${url.searchParams.get('token')}`;
  const statusOf = (path, headers) =>
    new Promise((resolve) =>
      request(new URL(path, url), { headers }, (reply) => resolve(reply.resume().statusCode)).end(),
    );
  const asked = [
    ['/api/overview', { authorization }],
    ['/', {}],
    ['/api/overview', {}],
    ['/api/overview', { authorization: 'Bearer x' }],
    ['/api/overview', { authorization, host: `evil.example:${url.port}` }],
    ['/api/overview', { authorization, origin: 'http://evil.example' }],
  ];
  expect(await Promise.all(asked.map((each) => statusOf(...each)))).toEqual([200, 403, 403, 403, 403, 403]);
  expect(url.hostname).toBe('127.0.0.1');
});
