import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRegistries } from '../../../agents/capabilities/sandbox/registries/index.ts';
import { authorizationFor } from '../../../agents/capabilities/sandbox/relay.ts';
import { scratch, writeFiles } from '../../support/home.js';

const BASIC = `Basic ${btoa('me:s3cret')}`;
const variable = (name) => `\${${name}}`;

function read(files, env = {}) {
  const root = writeFiles(scratch(), files);
  return readRegistries(env, root, join(root, 'work'), true);
}

const MAVEN = `<?xml version="1.0"?>
<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
  <servers><server><id>corp</id><username>me</username><password>${variable('env.NEXUS')}</password></server></servers>
  <mirrors><!-- was s3cret --><mirror><id>corp</id><mirrorOf>*</mirrorOf><url>https://corp.test/maven</url></mirror></mirrors>
  <profiles><profile><id>sign</id><properties><gpg.passphrase>s3cret</gpg.passphrase></properties></profile></profiles>
</settings>`;

test.each([
  [
    'Yarn 4, from two files',
    { '.yarnrc.yml': 'npmAuthToken: s3cret', 'work/.yarnrc.yml': 'npmRegistryServer: https://corp.test' },
    {},
    'a',
    'Bearer s3cret',
  ],
  [
    'Yarn 4, by variables',
    {
      'work/.yarnrc.yml': `npmRegistryServer: "${variable('REGISTRY:-https://corp.test')}"\nnpmAuthIdent: "${variable('NPM_IDENT')}"`,
    },
    { NPM_IDENT: 'me:s3cret' },
    'a',
    BASIC,
  ],
  [
    'npm, which a project names by http',
    {
      '.npmrc': 'registry=https://corp.test/\n//corp.test/:_authToken=s3cret',
      'work/.npmrc': 'registry=http://corp.test/',
    },
    {},
    'a',
    'Bearer s3cret',
  ],
  [
    'pip, with a comma in its password',
    {},
    { PIP_INDEX_URL: 'https://me:a,s3cret@corp.test/simple' },
    'a',
    `Basic ${btoa('me:a,s3cret')}`,
  ],
  [
    'npm',
    { '.npmrc': '@corp:registry=https://corp.test/npm/\n//corp.test/npm/:_authToken=s3cret\n' },
    {},
    'npm/@corp%2fa',
    'Bearer s3cret',
  ],
  [
    'npm, as Windows saves it',
    {
      '.npmrc': `\ufeffregistry = https://corp.test/\r\n//corp.test/:username=me\r\n//corp.test/:_password="${btoa('s3cret')}"\r\n`,
    },
    {},
    'a',
    BASIC,
  ],
  [
    'a project’s .npmrc',
    { 'work/.npmrc': `registry=https://corp.test/\n//corp.test/:_authToken=${variable('NPM_TOKEN')}\n` },
    { NPM_TOKEN: 's3cret' },
    'a',
    'Bearer s3cret',
  ],
  [
    'a project’s .npmrc, whose comments name the variable',
    {
      'work/.npmrc': `registry=https://corp.test/\n//corp.test/:_authToken=${variable('NPM_CI')}\nfund=false # ${variable('NPM_CI')}\n# Or ${variable('NPM_OLD')}\n`,
    },
    { NPM_CI: 's3cret', NPM_OLD: 's3cret' },
    'a',
    'Bearer s3cret',
  ],
  ...['NPM_TOKEN', 'NPM_CI'].map((name) => [
    `a project’s .npmrc, with ${name} in its URL`,
    { 'work/.npmrc': `registry=https://me:${variable(name)}@corp.test/\n` },
    { [name]: 's3cret' },
    'a',
    BASIC,
  ]),
  [
    'Yarn 4',
    { '.yarnrc.yml': 'npmScopes:\n  corp:\n    npmRegistryServer: https://corp.test/npm\n    npmAuthToken: s3cret\n' },
    {},
    'npm/a',
    'Bearer s3cret',
  ],
  [
    'pip',
    {
      '.config/pip/pip.conf':
        '[global]\nextra-index-url =\n  https://other.test/simple\n  https://me:s3cret@corp.test/pypi/simple/\n',
    },
    {},
    'pypi/files/a.whl',
    BASIC,
  ],
  [
    'pip, by .netrc',
    { '.netrc': 'machine other.test login a password b\nmachine corp.test\n  login me\n  password s3cret\n' },
    { PIP_INDEX_URL: 'https://corp.test/simple' },
    'simple/a/',
    BASIC,
  ],
  [
    'uv',
    { '.config/uv/uv.toml': '[[index]]\nname = "corp"\nurl = "https://corp.test/simple"\n' },
    { UV_INDEX_CORP_USERNAME: 'me', UV_INDEX_CORP_PASSWORD: 's3cret' },
    'simple/a/',
    BASIC,
  ],
  ['Go', {}, { GOPROXY: 'https://me:s3cret@corp.test/go,direct' }, 'go/a/@v/list', BASIC],
  [
    'cargo',
    {
      '.cargo/config.toml': '[registries.corp]\nindex = "sparse+https://corp.test/cargo/index/"\n',
      '.cargo/credentials.toml': '[registries.corp]\ntoken = "s3cret"\n',
    },
    {},
    'cargo/api/a',
    's3cret',
  ],
  ['Maven', { '.m2/settings.xml': MAVEN }, { NEXUS: 's3cret' }, 'maven/a.jar', BASIC],
])('the registry of %s is passed on, and its login is not', (_, files, env, path, authorization) => {
  const { urls, logins, variables, files: passed } = read(files, env);
  const shown = JSON.stringify([variables, passed]);
  expect(urls.map(({ host }) => host)).toContain('corp.test');
  expect(shown).toContain('corp.test');
  for (const secret of ['s3cret', btoa('s3cret')]) expect(shown).not.toContain(secret);
  expect(authorizationFor('GET', new URL(`https://corp.test/${path}`), logins)).toBe(authorization);
});

test.each([
  ['PUT', 'https://corp.test/npm/a'],
  ['GET', 'http://corp.test/npm/a'],
  ['GET', 'https://corp.test/npm-admin'],
  ['GET', 'https://corp.test/npm/%2e%2e/api/user'],
  ['GET', 'https://corp.test/npm/..%2fapi/user'],
  ['GET', 'https://corp.test:8443/npm/a'],
])('%s %s gets no login', (method, url) => {
  const logins = [{ prefix: 'https://corp.test/npm/', authorization: BASIC }];
  expect(authorizationFor(method, new URL(url), logins)).toBeUndefined();
});

test('a project’s own file can neither have another secret sent, nor have a folder shown', () => {
  const npmrc = `registry=https://far.test/\n@a:registry=/etc\n//far.test/:_authToken=${variable('OPENAI_API_KEY')}\n`;
  const { logins, folders } = read({ 'work/.npmrc': npmrc }, { OPENAI_API_KEY: 's3cret' });
  expect([logins, folders]).toEqual([[], []]);
});

test('a file that cannot be read is named, and is not quoted', () => {
  expect(() => read({ '.cargo/credentials.toml': 'token = s3cret', '.cargo/config.toml': '[registries]' })).toThrow(
    /^\S+credentials\.toml is not valid, so your registries are not known\.$/,
  );
});

test('a secret in a registry’s path is not passed on', () => {
  const { files } = read({ '.npmrc': `registry=https://corp.test/${variable('NPM_TOKEN')}/` }, { NPM_TOKEN: 's3cret' });
  expect(files['.npmrc']).toContain('https://corp.test/added-by-fileloop/');
});
