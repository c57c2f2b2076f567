import { describe, expect, test } from 'vitest';
import { createFetch } from '../../../agents/base/fetch.ts';
import { plainRequest } from '../../../agents/base/http.ts';
import { proxyFor } from '../../../agents/base/proxy-settings.ts';
import { createSecrets } from '../../../agents/base/secrets.ts';
import { guardedGet } from '../../../agents/capabilities/web/fetch.ts';
import { createGuard } from '../../../agents/capabilities/web/guard.ts';
import { certificate } from '../../support/certificate.js';
import { httpProxy, LOGIN, socksProxy } from '../../support/proxy.js';
import { serve } from '../../support/server.js';

const OPEN_POLICY = { allow_private: [], deny: [] };
const never = () => new AbortController().signal;
const noDns = () => Promise.reject(new Error('ENOTFOUND'));
const greet = (request, response) => response.end(`hello ${request.headers.host}${request.url}`);
const post = (url, env, signal = never()) => plainRequest(url, { method: 'POST', body: Buffer.from('x'), env, signal });

/** Each returns the reply's text, or rejects with an error that names the cause. */
const CLIENTS = {
  plain: async (url, env) => (await post(url, env)).text,
  async fetch(url, env) {
    const reply = await createFetch(env)(url).catch(({ cause }) => Promise.reject(cause));
    return reply.text();
  },
  page: async (url, env) => String((await guardedGet(url, createGuard(OPEN_POLICY, noDns, env), never())).bytes),
};

describe('choosing the proxy', () => {
  test.each([
    ['https://a.test', { HTTPS_PROXY: 'http://p:1' }, 'http://p:1/'],
    ['https://a.test', { HTTPS_PROXY: 'http://p:1', https_proxy: 'q:2' }, 'http://q:2/'],
    ['https://a.test', { HTTP_PROXY: 'http://p:1' }, undefined],
    ['http://a.test', { HTTP_PROXY: 'http://p:1', ALL_PROXY: 'http://q:2' }, 'http://p:1/'],
    ['https://a.test', { https_proxy: '', all_proxy: 'socks5h://q:2' }, 'socks5h://q:2'],
    ['http://localhost:11434', { HTTP_PROXY: 'http://p:1' }, undefined],
    ['http://localhost:11434', { ALL_PROXY: 'socks4://p:1' }, undefined],
    ['http://[::1]', { HTTP_PROXY: 'http://p:1' }, undefined],
    ['http://127.0.0.1:9', { HTTP_PROXY: 'http://localhost:1' }, 'http://localhost:1/'],
  ])('%s with %j', (url, env, expected) => {
    expect(proxyFor(new URL(url), env)?.url.href).toBe(expected);
  });

  test.each([
    ['*', 'a.test', true],
    ['x.test, A.test', 'b.a.test', true],
    ['.a.test', 'a.test.', true],
    ['*.a.test', 'b.a.test', true],
    ['a.test', 'nota.test', false],
    ['a.test:443', 'a.test', true],
    ['a.test:8443', 'a.test', false],
    ['10.0.0.0/8', '10.2.3.4', true],
    ['10.0.0.0/8,10.0.0.0/99,3.4', '11.2.3.4', false],
    ['fd00::/8', '[fd00::1]', true],
    ['[fd00::1]:443', '[fd00:0::1]', true],
  ])('NO_PROXY=%s exempts %s: %s', (NO_PROXY, host, isExempt) => {
    expect(proxyFor(new URL(`https://${host}`), { HTTPS_PROXY: 'p:1', NO_PROXY }) === undefined).toBe(isExempt);
  });

  test.each(['ftp://me:hunter2@p', 'http://me:hunter2/x@p:1', 'http://me:12#hunter2@p:1'])(
    '%s is refused, and not shown',
    async (HTTPS_PROXY) => {
      const error = await post('https://far.test', { HTTPS_PROXY }).catch((thrown) => thrown);
      expect(error).toMatchObject({ maybeSent: false, message: expect.stringContaining('HTTPS_PROXY') });
      expect(error.message).not.toContain('hunter2');
    },
  );
});

describe.each(Object.entries(CLIENTS))('the %s client', (_, get) => {
  test('goes through each kind of proxy, with its login and the owner’s certificates', async () => {
    const tls = certificate();
    const [plain, secure] = [await serve(greet), await serve(greet, { tls })];
    const [plainHost, secureHost] = [`far.test:${plain.port}`, `far.test:${secure.port}`];
    for (const proxy of [await httpProxy(), await httpProxy({ tls }), await socksProxy()]) {
      const env = { ALL_PROXY: proxy.url, SSL_CERT_FILE: tls.files.cert };
      expect(await get(`http://${plainHost}/a?b`, env)).toBe(`hello ${plainHost}/a?b`);
      expect(await get(`https://${secureHost}/a?b`, env)).toBe(`hello ${secureHost}/a?b`);
      expect(proxy.seen.map((line) => line.split(' ')[1])).toEqual([plainHost, secureHost]);
      expect(proxy.seen[0]).not.toContain('CONNECT');
    }
    expect(secure.requests.filter(({ headers }) => headers['proxy-authorization'])).toEqual([]);
  });

  test('names a missing login, an unknown authority, an unreadable bundle and a certificate for another host', async () => {
    const tls = certificate();
    const [{ port }, proxy] = [await serve(greet, { tls }), await httpProxy()];
    for (const scheme of ['http', 'https'])
      await expect(get(`${scheme}://far.test:${port}`, { ALL_PROXY: proxy.urlWithoutLogin })).rejects.toThrow('407');
    const url = `https://far.test:${port}`;
    const env = { ALL_PROXY: proxy.url };
    await expect(get(url, env)).rejects.toThrow('NODE_EXTRA_CA_CERTS');
    await expect(get(url, { ...env, SSL_CERT_FILE: '/absent.pem' })).rejects.toThrow('/absent.pem, which is not');
    const trusting = { ...env, NODE_EXTRA_CA_CERTS: tls.files.cert };
    await expect(get(`https://other.test:${port}`, trusting)).rejects.toThrow(/altname/i);
  });
});

test('a request may have been sent only once the proxy has let it through', async () => {
  const tls = certificate();
  const stop = new AbortController();
  const far = await serve((request) => (request.url === '/slow' ? stop.abort() : request.socket.destroy()), { tls });
  const [proxy, gone] = [await httpProxy(), await serve(greet)];
  await gone.close();
  const url = `https://far.test:${far.port}`;
  const env = { ALL_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: tls.files.cert };
  await expect(post(url, env)).rejects.toMatchObject({ maybeSent: true });
  await expect(post(`${url}/slow`, env, stop.signal)).rejects.toMatchObject({ maybeSent: true });

  await expect(post(url, { ALL_PROXY: gone.url })).rejects.toMatchObject({ maybeSent: false });
  await expect(post(url, { ALL_PROXY: proxy.url })).rejects.toMatchObject({ maybeSent: false });
  const socks = await socksProxy();
  await expect(post(url, { ALL_PROXY: socks.urlWithoutLogin })).rejects.toMatchObject({ maybeSent: false });
  for (const status of [403, 407, 502]) {
    proxy.refusal = status;
    await expect(post(url, env)).rejects.toMatchObject({
      maybeSent: false,
      message: expect.stringContaining(`${status}`),
    });
  }
  proxy.refusal = 407;
  await expect(post(`http://far.test:${far.port}`, env)).rejects.toMatchObject({ maybeSent: false });
  expect(far.requests).toHaveLength(2);
});

test('a login in the URL itself is sent to the far side', async () => {
  const far = await serve((request, response) => response.end(request.headers.authorization));
  expect((await post(`http://a:b%20c@${far.address}`, {})).text).toBe(`Basic ${btoa('a:b c')}`);
});

test('through a proxy, the guard refuses whatever is or may be private', async () => {
  const names = { 'public.test': ['93.184.216.34'], 'mixed.test': ['93.184.216.34', '10.0.0.1'] };
  const resolver = async (host) => names[host] ?? noDns();
  const policy = { allow_private: ['wiki.corp'], deny: ['denied.test'] };
  const guard = createGuard(policy, resolver, { ALL_PROXY: 'p:1' });
  for (const host of ['10.0.0.1', '[fd00::1]', 'mixed.test', 'intranet', 'db.internal', 'a.svc.cluster.local.'])
    await expect(guard(new URL(`http://${host}`)), host).rejects.toThrow('private address');
  await expect(guard(new URL('http://denied.test'))).rejects.toThrow('network.deny');
  for (const host of ['public.test', 'unresolved.test', 'wiki.corp'])
    expect((await guard(new URL(`http://${host}`))).proxy.name).toBe('the proxy p:1');
});

test('a password in a proxy’s or a registry’s URL is a secret', () => {
  const encoded = encodeURIComponent(LOGIN.password);
  const { redact } = createSecrets({
    https_proxy: `http://me:${encoded}@p:1`,
    HTTP_PROXY: 'me:word@p:1',
    PIP_INDEX_URL: 'https://me:t0ken-of-mine@pypi.test/simple',
    DATABASE_URL: 'postgres://postgres:postgres@localhost/test',
  });
  for (const form of [encoded, LOGIN.password, btoa(`me:${LOGIN.password}`)])
    expect(redact(form)).toBe('[redacted https_proxy]');
  expect(redact('a word in http://me:word@p:1')).toBe('a word in http://[redacted HTTP_PROXY]p:1');
  expect(redact('t0ken-of-mine')).toBe('[redacted PIP_INDEX_URL]');
  expect(redact('postgres://postgres:postgres@localhost')).not.toContain('redacted');
});
