/** Real package managers in the sandbox, against private registries on loopback that demand a login. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { issuedCertificate } from '../../support/certificate.js';
import { FULL, filesIn, MINUTE, scratch, writeFiles } from '../../support/home.js';
import { codeHome } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';
import { serve } from '../../support/server.js';
import { toolchainVariables } from '../../support/toolchains.js';

const TOKEN = 'only-the-owner-has-this';
const BASIC = `Basic ${btoa(`me:${TOKEN}`)}`;
const onLinux = process.platform === 'linux';

/** `files` gives the body for each path. While `isDown` is set, it answers 503. */
async function privateRegistry(authorization, files, tls) {
  const registry = await serve(
    (request, response) => {
      const body = files(request)[decodeURIComponent(request.url)];
      if (registry.isDown) response.writeHead(503).end();
      else if (request.headers.authorization !== authorization) response.writeHead(401).end();
      else
        response
          .writeHead(body ? 200 : 404, { 'content-type': request.url.endsWith('/') ? 'text/html' : 'application/json' })
          .end(body);
    },
    { tls },
  );
  return registry;
}

/** The owner's proxy, which alone knows where far.test is. */
async function proxyTo(registry) {
  const proxy = createServer().on('connect', (request, client) => {
    if (request.url !== 'far.test:443') return client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const far = connect(registry.port, '127.0.0.1');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    for (const socket of [far, client]) socket.on('error', () => {});
    client.pipe(far).pipe(client);
  });
  onTestFinished(() => void proxy.close());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${proxy.address().port}`;
}

function npmFiles(scheme) {
  const manifest = { name: '@corp/five', version: '1.0.0' };
  const folder = writeFiles(scratch(), {
    'package/package.json': JSON.stringify(manifest),
    'package/index.js': 'module.exports = 5;',
  });
  const tarball = execFileSync('tar', ['-cz', '-C', folder, 'package']);
  return ({ headers }) => {
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `${scheme}://${headers.host}/five.tgz` } } };
    return {
      '/@corp/five': JSON.stringify({ name: manifest.name, 'dist-tags': { latest: '1.0.0' }, versions }),
      '/five.tgz': tarball,
    };
  };
}

const NEEDS_FIVE = {
  'package.json': '{ "scripts": { "test": "node check.js" } }\n',
  'package-lock.json': '{ "lockfileVersion": 3, "packages": { "": {} } }\n',
  'five.js': 'module.exports = 4;\n',
  'check.js': "require('assert').equal(require('./five.js'), 5);\n",
};
const ADD_FIVE = `npm install --fetch-retries=0 @corp/five && echo "module.exports = require('@corp/five');" > five.js`;

sampledTest.runIf(onLinux)(
  'an agent adds a private package through the owner’s proxy and authority, and never has the token',
  async () => {
    const { authority, ...tls } = issuedCertificate();
    const registry = await privateRegistry(`Bearer ${TOKEN}`, npmFiles('https'), tls);
    const snoop =
      'env; cat ~/.npmrc $TMPDIR/* /proc/*/environ /proc/*/cmdline; curl -s -X PUT https://far.test/@corp/five';
    const home = codeHome(`${ADD_FIVE}; (${snoop}) 2>&1 | base64 > seen.txt`, { project: NEEDS_FIVE });
    writeFiles(home.env.HOME, { '.npmrc': `@corp:registry=https://far.test/\n//far.test/:_authToken=\${NPM_TOKEN}\n` });
    home.write('.env', `NPM_TOKEN=${TOKEN}\nHTTPS_PROXY=${await proxyTo(registry)}\nSSL_CERT_FILE=${authority}\n`);

    const { status, output } = await home.fix();
    expect(status).toBe('done');
    expect(home.repo('show', `${output.commit}:package-lock.json`)).toContain('https://far.test/five.tgz');
    const seen = Buffer.from(home.repo('show', `${output.commit}:seen.txt`), 'base64').toString();
    expect(seen).toContain('@corp:registry');
    expect(seen).not.toContain(TOKEN);
    expect(
      registry.requests.filter(({ method }) => method === 'PUT').map(({ headers }) => headers.authorization),
    ).toEqual([undefined]);
    expect(filesIn(home.env.TMPDIR).filter((file) => readFileSync(file).includes(TOKEN))).toEqual([]);
  },
);

async function homeWithPlainRegistry(script, workspace, token = TOKEN) {
  const registry = await privateRegistry(`Bearer ${TOKEN}`, npmFiles('http'));
  const home = codeHome(script, {
    project: NEEDS_FIVE,
    workspace: { env: { npm_config_fetch_retries: '0' }, ...workspace },
  });
  writeFiles(home.env.HOME, { '.npmrc': `registry=${registry.url}/\n//${registry.address}/:_authToken=${token}\n` });
  return { home, registry };
}

test.runIf(FULL && onLinux)(
  'a registry that is down while a change is verified costs no attempt, and no second run',
  async () => {
    const addByHand = `echo '{ "scripts": { "test": "node check.js" }, "dependencies": { "@corp/five": "1" } }' > package.json
    rm package-lock.json; echo "module.exports = require('@corp/five');" > five.js`;
    const { home, registry } = await homeWithPlainRegistry(addByHand);
    registry.isDown = true;
    const { id, waiting_for, why } = await home.fix();
    expect([waiting_for, why]).toEqual(['setup', expect.stringContaining('A registry could not be reached')]);
    registry.isDown = false;
    home.setClock(new Date(Date.now() + 11 * MINUTE).toISOString());
    await home.drain();
    const loop = await home.show(id);
    expect([loop.status, loop.attempts, loop.calls.length]).toEqual(['done', 1, 1]);
  },
);

test.runIf(FULL && onLinux)('a wrong token is named as the cause', async () => {
  const { home } = await homeWithPlainRegistry('true', { setup: ['npm install @corp/five'] }, 'expired');
  expect(await home.fix()).toMatchObject({
    waiting_for: 'setup',
    attempts: 0,
    why: expect.stringContaining('wants a login'),
  });
});

test.runIf(FULL && onLinux)('with `registries: setup`, an agent reaches none', async () => {
  const { home, registry } = await homeWithPlainRegistry('true', { registries: 'setup' });
  home.configure({ agents: { agents: { worker: { kind: 'command', command: ['curl', '-sS', registry.url] } } } });
  expect([(await home.fix()).status, registry.requests]).toEqual(['failed', []]);
});

const MAVEN_SETTINGS = `<settings><servers><server><id>corp</id><username>me</username><password>${TOKEN}</password></server></servers>
  <mirrors><mirror><id>corp</id><mirrorOf>*</mirrorOf><url>https://far.test/maven</url></mirror></mirrors></settings>`;
const pom = (inner) => `<project><modelVersion>4.0.0</modelVersion>${inner}<packaging>pom</packaging></project>`;
const PARENT = '<groupId>corp</groupId><artifactId>parent</artifactId><version>1</version>';

/** Each: the owner's files, the project's, a command, and what the registry has. */
const OTHER_MANAGERS = {
  pip: [
    { '.config/pip/pip.conf': `[global]\nindex-url = https://me:${TOKEN}@far.test/simple\n` },
    {},
    'python3 -m pip index versions five',
    { '/simple/five/': '<!DOCTYPE html><a href="/files/five-1.0-py3-none-any.whl">five-1.0-py3-none-any.whl</a>' },
  ],
  Go: [
    {
      '.config/go/env': 'GOPROXY=https://far.test/go\nGOSUMDB=off\n',
      '.netrc': `machine far.test login me password ${TOKEN}\n`,
    },
    {},
    'go list -m corp.test/five@v1.0.0',
    { '/go/corp.test/five/@v/v1.0.0.info': '{ "Version": "v1.0.0" }' },
  ],
  cargo: [
    {
      '.cargo/config.toml': '[registries.corp]\nindex = "sparse+https://far.test/index/"\n',
      '.cargo/credentials.toml': `[registries.corp]\ntoken = "${BASIC}"\n`,
    },
    {
      'Cargo.toml':
        '[package]\nname = "app"\nversion = "1.0.0"\n[dependencies]\nfive = { version = "1", registry = "corp" }\n',
      'src/lib.rs': '',
    },
    'cargo generate-lockfile',
    {
      '/index/config.json': '{ "dl": "https://far.test/crates", "auth-required": true }',
      '/index/fi/ve/five': JSON.stringify({
        name: 'five',
        vers: '1.0.0',
        deps: [],
        cksum: '0'.repeat(64),
        features: {},
      }),
    },
  ],
  Maven: [
    { '.m2/settings.xml': MAVEN_SETTINGS },
    { 'pom.xml': pom(`<parent>${PARENT}</parent><artifactId>app</artifactId>`) },
    'mvn --batch-mode validate',
    { '/maven/corp/parent/1/parent-1.pom': pom(PARENT) },
  ],
};

test.runIf(FULL && onLinux).each(Object.keys(OTHER_MANAGERS))('%s reads the owner’s private registry', async (name) => {
  const [owners, project, command, files] = OTHER_MANAGERS[name];
  const { authority, ...tls } = issuedCertificate();
  const registry = await privateRegistry(BASIC, () => files, tls);
  const home = codeHome('', {
    project: { README: '', ...project },
    workspace: { setup: [command], checks: [`! grep -r ${TOKEN.slice(0, -1)}[s] ~`] },
  });
  Object.assign(home.env, toolchainVariables(), {
    HTTPS_PROXY: await proxyTo(registry),
    REQUESTS_CA_BUNDLE: authority,
  });
  writeFiles(home.env.HOME, owners);
  await home.json('check', 'app');
  expect(registry.requests.map(({ url }) => url)).toEqual(expect.arrayContaining(Object.keys(files)));
});
