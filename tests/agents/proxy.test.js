/** Each way out of the machine, with the proxy and the certificate named only in the home's .env. */
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findChromium } from '../../agents/capabilities/chromium.ts';
import { createForge } from '../../agents/capabilities/forge.ts';
import { searchWeb } from '../../agents/capabilities/web/search.ts';
import { issuedCertificate } from '../support/certificate.js';
import { FULL, filesIn, git, Home, QUESTION, scratch, writeFiles } from '../support/home.js';
import { codeHome, FIX_NOTE } from '../support/projects.js';
import { httpProxy } from '../support/proxy.js';
import { serve } from '../support/server.js';

const slowTest = test.runIf(FULL);

/** A server that only the proxy can find, with a certificate that only `env` vouches for. */
async function behindProxy(handle) {
  const tls = issuedCertificate();
  const [server, proxy] = [await serve(handle, { tls }), await httpProxy()];
  const env = { ALL_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: tls.authority };
  const envFile = Object.entries(env)
    .map(([name, value]) => `${name}=${value}\n`)
    .join('');
  return { host: `far.test:${server.port}`, server, proxy, env, envFile };
}

test('a message that the proxy refuses is not in doubt, and goes once when it lets it through', async () => {
  const { host, server, proxy, envFile } = await behindProxy(({ url }, response) =>
    response.json({ ok: true, result: url.endsWith('/sendMessage') ? { message_id: 1 } : [] }),
  );
  const home = new Home();
  const bot = `TELEGRAM_API_URL=https://${host}\nTELEGRAM_BOT_TOKEN=1:dummy\nTELEGRAM_AUTHORIZED_USER_IDS=7\n`;
  home.write('.env', envFile + bot);
  proxy.refusal = 403;
  const { id, ...refused } = await home.exits(
    3,
    'run',
    '--executor',
    'messaging',
    '--input',
    '{"to":"owner","text":"Kettle"}',
  );
  expect(refused).toMatchObject({
    status: 'waiting',
    why: expect.stringContaining('refused the connection with status 403'),
  });
  proxy.refusal = undefined;
  await home.json('retry', id);
  await home.drain();
  expect((await home.show(id)).status).toBe('done');
  expect(server.requests.filter(({ body }) => String(body).includes('text=Kettle&'))).toHaveLength(1);
  expect(filesIn(home.state).filter((file) => readFileSync(file).includes('w0rd'))).toEqual([]);
});

slowTest('a page is fetched and a search is made', async () => {
  const { host, env, envFile } = await behindProxy(({ url }, response) => {
    if (url.startsWith('/search')) return response.json({ results: [{ url: 'https://found.test/' }] });
    response.writeHead(200, { 'content-type': 'text/plain' }).end('Backups are rotated every Friday.');
  });
  expect(await searchWeb({ provider: 'searxng', base_url: `https://${host}` }, env, 'x')).toEqual([
    'https://found.test/',
  ]);
  const home = new Home();
  home.write('.env', envFile);
  const { output } = await home.json('run', QUESTION, '--input', JSON.stringify({ sources: [`https://${host}/`] }));
  expect(output.answer).toContain('every Friday');
});

slowTest('the browser trusts the owner’s certificate, for the names in it and no others', async () => {
  const page = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Far away</p>');
  const { host, server, proxy, envFile } = await behindProxy(page);
  const plain = await serve(page);
  const home = new Home({ policies: { retries: { max_attempts: 1 } } });
  async function visit(url) {
    const input = JSON.stringify({ url, expect: [{ text: 'Far away' }] });
    const { stdout } = await home.loop('run', '--executor', 'browser', '--input', input, '--json');
    const { status, why } = JSON.parse(stdout);
    return status === 'done' ? status : why;
  }
  home.write('.env', envFile);
  expect(await visit(`https://${host}/`)).toBe('done');
  expect(await visit(`http://far.test:${plain.port}/`)).toBe('done');
  expect(await visit(`https://other.test:${server.port}/`)).toContain('ERR_CERT_COMMON_NAME_INVALID');
  expect(await visit(plain.url)).toContain('private address');
  home.write('.env', `ALL_PROXY=${proxy.url}\n`);
  expect(await visit(`https://${host}/`)).toContain('ERR_CERT_AUTHORITY_INVALID');
  home.write('.env', `ALL_PROXY=${proxy.urlWithoutLogin}\n`);
  expect(await visit(`https://${host}/`)).toContain('407');
  expect(filesIn(home.env.TMPDIR).filter((file) => file.endsWith('Preferences'))).toEqual([]);
});

slowTest('git fetches the target, and gh reaches the API', async () => {
  const home = codeHome(FIX_NOTE, { workspace: { land: 'push', target: 'main' } });
  git(home.root, 'clone', '-q', '--bare', home.workspace, 'app.git');
  git(join(home.root, 'app.git'), 'update-server-info');
  const { host, proxy, env, envFile } = await behindProxy(({ url }, response) => {
    if (!url.startsWith('/app.git/')) return response.json({ login: 'me' });
    response.end(readFileSync(join(home.root, url.split('?')[0])));
  });
  home.repo('remote', 'add', 'origin', `https://${host}/app.git`);
  home.write('.env', envFile);
  expect(await home.fix()).toMatchObject({ waiting_for: 'approval' });
  expect(proxy.seen).toContain(`CONNECT ${host}`);
  const forge = createForge({ ...home.env, ...env, GH_TOKEN: 'dummy', GH_ENTERPRISE_TOKEN: 'dummy' });
  expect(await forge.api(home.workspace, `https://${host}/user`)).toEqual({ login: 'me' });
});

slowTest('a Chromium in Applications is found, and the remedy is named if it cannot make its sandbox', async () => {
  const program = 'Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  const HOME = writeFiles(scratch(), {
    [program]: '#!/bin/sh\necho "FATAL: No usable sandbox! Update your kernel" >&2\nexit 1\n',
  });
  const LOOP_CHROMIUM = join(HOME, program);
  chmodSync(LOOP_CHROMIUM, 0o755);
  // This machine's own browsers come first, if Playwright or /Applications has one.
  const expected = (await findChromium({ PATH: '' })) ?? LOOP_CHROMIUM;
  expect(await findChromium({ HOME, PATH: '' })).toBe(expected);
  const home = new Home({}, { LOOP_CHROMIUM });
  expect(await home.exits(3, 'run', '--executor', 'browser', '--input', '{"url":"http://far.test"}')).toMatchObject({
    waiting_for: 'setup',
    attempts: 0,
    hint: expect.stringContaining(`"${LOOP_CHROMIUM}" flags=(unconfined) { userns, }`),
  });
});
