import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { environmentFault, outageIn } from '../../../executors/shared/environment-faults/index.ts';
import { fits } from '../../../schemas/index.ts';
import { scratch, writeFiles } from '../../support/home.js';

const ENFORCER_STOPS = '\n[ERROR] Failed to execute goal org.apache.maven.plugins:maven-enforcer-plugin:3.6.3:enforce';
const SOME_RAN = { passed: ['a'], failed: ['b'], broken: [], passedCount: 1, failedCount: 1 };

function faultOf(
  output,
  { request, files = ['requirements-all.txt'], tests, settings = {}, find = environmentFault, ...finished } = {},
) {
  const run = {
    stage: 'check',
    command: 'make test',
    failures: 1,
    tests,
    finished: { exitCode: 2, denied: [], output, ...finished },
  };
  const checkout = {
    workspace: {
      name: null,
      path: writeFiles(join(scratch(), 'My App'), { '.env': '' }),
      settings: { copy: [], ...settings },
    },
    repository: { root: '/src/My App', prefix: '' },
    contents: {
      files: new Map(files.map((file) => [file, ''])),
      missingSubmodules: ['vendor/lib', 'modules', 'my lib'],
    },
    steps: [{ command: 'pip install "a"' }],
    read: (name) => (name === '.nvmrc' ? 'v99' : 'requests>=2\nslugify'),
    cwd: scratch(),
  };
  return find({ ran: [run] }, checkout, request);
}

test.each([
  [
    'make: golangci-lint: No such file or directory\nmake: *** [Makefile:2: test] Error 127',
    /golangci-lint was not found.*Install it/,
  ],
  ['/bin/sh: 1: tox: not found\nmake: *** [Makefile:2: test] Error 127', /tox was not found.*pip install tox/],
  ["E   ModuleNotFoundError: No module named 'requests'", /setup: \["pip install \\"a\\"", ".*pip install requests"\]/],
  ['npm error 404 Not Found - GET https://a:b@npm.test/@a%2fpad?token=c', /could not find @a\/pad\. .*npmrc/],
  [' ERR_PNPM_FETCH_404  GET https://npm.test/pad/-/pad-1.tgz: Not Found - 404', /could not find pad\. /],
  ['error Couldn\'t find package "left-pad" on the "npm" registry.', /could not find left-pad\. /],
  ['/bin/sh: 1: .: cannot open dev/venv/bin/activate: No such file', /in dev\/venv, .*ln -s ~\/\.venv dev\/venv"/],
  ['make: .venv/bin/pytest: No such file or directory', /virtual environment in \.venv, /],
  ['/bin/sh: 1: ./venv/bin/python: not found', /virtual environment in \.\/venv, /],
  ['go: go.mod requires go >= 1.99 (running go 1.26; GOTOOLCHAIN=local)', /needs Go 1\.99.*PATH/],
  ['[ERROR] Fatal error compiling: error: release version 21 not supported', /needs Java 21.*JAVA_HOME/],
  [
    `[ERROR] Detected Maven Version: 3.8.7 is not in the allowed range [3.9,).\n${ENFORCER_STOPS}`,
    /needs Maven 3\.9 or later, .*PATH/,
  ],
  ['[ERROR] The plugin a:b:4.0.0 requires Maven version 4.0.0-rc-2 -> [Help 1]', /needs Maven 4\.0\.0-rc-2,/],
  [
    `[ERROR] Rule 0: a.RequireJavaVersion failed with message:\n[ERROR] Detected JDK /jvm/17 is version 17.0.15 which is not in the allowed range [21,25).\n${ENFORCER_STOPS}`,
    /needs Java \[21,25\), .*JAVA_HOME/,
  ],
  [`Detected JDK Version: 17.0.15 is not in the allowed range 21.\n${ENFORCER_STOPS}`, /needs Java 21,/],
  [
    `[ERROR] Rule 0: a.RequireMavenVersion failed with message:\n[ERROR] Use the wrapper.${ENFORCER_STOPS}`,
    /version of Maven that the enforcer/,
  ],
  [
    'A has been compiled by a more recent version of the Java Runtime (class file version 69.0)',
    /needs Java 25 or later/,
  ],
  ['    class file has wrong version 65.0, should be 61.0', /needs Java 21 or later/],
  ['> Minimum supported Gradle version is 8.11.1. Current version is 8.9', /needs Gradle 8\.11\.1,/],
  ['  CMake 3.40 or higher is required.  You are running version 3.25.1', /needs CMake 3\.40 or higher/],
  ['  this version of Cargo is older than the `2030` edition, and only supports', /Rust that has the 2030 edition/],
  ['npm error notsup Required: {"node":">=30","npm":">=10"}', /needs Node >=30/],
  ["npm error EBADDEVENGINES   required: { name: 'node', version: '>=30' }", /needs Node >=30/],
  ["ERROR: Package 'a' requires a different Python: 3.11.7 not in '>=3.13'", /needs Python >=3\.13/],
  ['a.c:1:10: fatal error: zlib.h: No such file or directory', /apt-file search zlib\.h/],
  ['dial tcp 127.0.0.1:5432: connect: connection refused', /needs PostgreSQL.*services: /],
  ['redis.exceptions.ConnectionError: Error 111 connecting to localhost:6379. Connection refused.', /needs Redis/],
  ['npm error code SELF_SIGNED_CERT_IN_CHAIN', /SSL_CERT_FILE=/],
  ['Downloading https://a.test/gradle-8.5-bin.zip\nException in thread "main"', /download gradle-8\.5.*setup: \[\]/],
  ['npm error 502 Bad Gateway - GET https://npm.test/a', /could not be reached.*asking npm\.test\./],
  [
    'error Error: https://git.test/a.tgz: tunneling socket could not be established, statusCode=502',
    /could not be reached.*asking git\.test\./,
  ],
  ["Cannot find module './my lib/a.js'", /submodule my lib/],
  ['TypeError: Object.groupBy is not a function', /needs Node 99 or later/],
  ["ENOENT: no such file or directory, open '.env'", /copy: \["\.env"\]/],
  ['npm error code E401', /wants a login/],
  ['vendor/lib/a.cmake: no such file', /git submodule update --init --recursive/],
])('"%s" waits for set-up, with a cure that is valid', (output, expected) => {
  const { waiting_for, message, hint } = faultOf(output);
  expect([waiting_for, `${message} ${hint}`]).toEqual(['setup', expect.stringMatching(expected)]);
  const line = /in config\/loops\.yaml: `(.*?)`\./.exec(hint)?.[1] ?? 'app: { path: "." }';
  expect(fits('loops-config', { workspaces: load(line) }), line).toBe(true);
});

test.each([
  ['a wrong import', "ModuleNotFoundError: No module named 'ConfigParser'", {}],
  ['a log line beside a failed assertion', 'ECONNREFUSED 127.0.0.1:6379, using memory\nAssertionError: 4 == 5', {}],
  ['word of a missing .env beside a failed assertion', '.env not found, using defaults\nAssertionError: 4 == 5', {}],
  ['a stack trace that has a submodule’s name', "Cannot find module './a'\n  at load (node:internal/modules/cjs)", {}],
  ['code that speaks of a full disk', 'Error: save() must retry on ENOSPC', {}],
  [
    'a compile error after a warning from Maven’s enforcer',
    'Detected JDK Version: 17.0.15 is not in the allowed range 21.\n[ERROR] A.java:[1,2] cannot find symbol',
    {},
  ],
  ['an ordinary failure', 'AssertionError: expected 5', {}],
  [
    'a module that the request asks for',
    "ModuleNotFoundError: No module named 'slugify'",
    { request: 'Write slugify.' },
  ],
  [
    'a module that has only its test so far',
    "ModuleNotFoundError: No module named 'slugify'",
    { files: ['requirements.txt', 'test_slugify.py'] },
  ],
  ['a package that the agent can add', "Error: Cannot find module 'left-pad'", {}],
  ['a test’s own server that is down', 'connect ECONNREFUSED 127.0.0.1:3000', {}],
  ['a test of an error message', 'expected "npm error code E503"', { tests: SOME_RAN }],
  [
    'a known failure that needs the network',
    '',
    { denied: ['the host a.test'], tests: SOME_RAN, settings: { known_failures: ['b'] } },
  ],
])('%s is left to the agent', (_, output, circumstances) => {
  expect(faultOf(output, circumstances)).toBeNull();
});

test('in a change’s own run, only an outage is not the change’s fault', () => {
  const waits = (output) => faultOf(output, { find: outageIn }) !== null;
  expect(['npm error code E503', 'npm error code E404', 'sh: 1: jq: not found'].map(waits)).toEqual([
    true,
    false,
    false,
  ]);
});

test('where a few tests need the network, the line that leaves them red is offered', () => {
  const { hint } = faultOf('OSError: [Errno 101] Network is unreachable', { tests: SOME_RAN });
  expect(hint).toContain('`known_failures: ["b"]`');
});

test('a suite that cannot start waits for its package, whatever may stay red', () => {
  const tests = { passed: [], failed: [], broken: ['pytest'], passedCount: 0, failedCount: 0 };
  const output = "E   ModuleNotFoundError: No module named 'requests'";
  expect(faultOf(output, { tests, settings: { known_failures: ['pytest'] } }).message).toMatch(/requests/);
});

test.each([
  ['make: .venv/bin/pytest: No such file or directory', 'Have make test create .venv first'],
  ['npm error 404 Not Found - GET https://npm.test/@acme%2fjset', 'Fix the typo @acme/jset in the test script'],
  ['Error: 404 Not Found - GET http://localhost:3000/api/users', 'Fix the route'],
])('%j is left to an agent that is asked: %s', (output, request) => {
  expect(faultOf(output, { request })).toBeNull();
});
