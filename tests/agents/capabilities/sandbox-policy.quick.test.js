/** The rules that are made for a command, on systems and with settings that the other tests do not run. */
import { join } from 'node:path';
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { expect, test, vi } from 'vitest';
import { newScratchFolder } from '../../../agents/base/scratch.ts';
import { remedyFor } from '../../../agents/capabilities/sandbox/availability.ts';
import { routeLocalHosts } from '../../../agents/capabilities/sandbox/hosts.ts';
import { sandboxPolicyFor } from '../../../agents/capabilities/sandbox/policy.ts';
import { scratch, writeFiles } from '../../support/home.js';

/** sandbox-runtime's own profile for a check in a subfolder of a checkout, as a list of rules. */
function macProfile(settings = {}) {
  const root = writeFiles(scratch(), { 'user/notes': '', 'home/.env': '', 'work/file': '' });
  vi.stubEnv('HOME', join(root, 'user'));
  vi.stubEnv('TMPDIR', root);
  const [checkout, home, temp, otherRun] = [1, 2, 3, 4].map(newScratchFolder);
  writeFiles(checkout, { 'app/file': '' });
  const workspace = { path: join(root, 'work'), settings: { env: {}, allow_read: [], allow_hosts: [], ...settings } };
  const sandbox = { mode: 'required', allow_hosts: [], unix_sockets: true, in_container: false };
  const context = { home: join(root, 'home'), env: process.env, config: { policies: { sandbox } } };
  const job = { command: ['true'], cwd: join(checkout, 'app'), write: [checkout], workspace, packageHosts: true };
  const owners = { variables: {}, javaProperties: {}, hosts: [], read: [] };
  const { config, env, script } = sandboxPolicyFor(context, job, { home, temp, platform: 'darwin', owners });
  const { network, filesystem, enableWeakerNetworkIsolation } = config;
  const line = wrapCommandWithSandboxMacOS({
    ...network,
    command: 'true',
    needsNetworkRestriction: true,
    httpProxyPort: 4000,
    enableWeakerNetworkIsolation,
    readConfig: { denyOnly: filesystem.denyRead, allowWithinDeny: filesystem.allowRead },
    writeConfig: { allowOnly: filesystem.allowWrite, denyWithinAllow: filesystem.denyWrite },
  });
  return { rules: line.split(/\n(?=\()/), root, checkout, home, temp, otherRun, env, script };
}

/** As in the system's sandbox, the last rule that matches decides. */
function allows(rules, operation, path) {
  const covers = (rule) => {
    const folders = [...rule.matchAll(/\(subpath "([^"]*)"\)/g)].map(([, folder]) => folder);
    return !rule.slice(1).includes('(') || folders.some((folder) => `${path}/`.startsWith(`${folder}/`));
  };
  const isAbout = (rule) => /^\((?:allow|deny) ([^(\n)]*)/.exec(rule)?.[1].trim().split(' ').includes(operation);
  return Boolean(rules.filter(isAbout).findLast(covers)?.startsWith('(allow'));
}

test('on macOS a command can read and write its checkout, HOME and TMPDIR, and nothing of the owner’s', () => {
  const { rules, root, checkout, home, temp, otherRun, env, script } = macProfile();
  const access = (path) => ['file-read*', 'file-write*'].map((operation) => allows(rules, operation, path));
  for (const folder of [checkout, home, temp]) expect(access(join(folder, 'file')), folder).toEqual([true, true]);
  for (const path of [otherRun, ...['user/notes', 'home/.env', 'work/file'].map((name) => join(root, name))])
    expect(access(path), path).toEqual([false, false]);
  expect(access('/usr/bin/git')).toEqual([true, false]);
  expect(env.CLAUDE_CODE_TMPDIR).toBe(temp);
  expect(script).not.toMatch(/\/proc|socat/);
});

test('on macOS a command has its own sockets and the trust service, and loopback only if the workspace says', () => {
  const { rules, temp } = macProfile();
  const profile = rules.join('\n');
  expect(profile).toContain(`(allow network-bind (local unix-socket (subpath "${temp}")))`);
  expect(profile).toContain('com.apple.trustd.agent');
  expect(profile).toContain('com.apple.SystemConfiguration.configd');
  expect(profile).not.toContain('unix-socket (path-regex');
  const mayListen = (settings) =>
    macProfile(settings).rules.join('\n').includes('(allow network-bind (local ip "*:*"))');
  expect([{}, { allow_loopback: true }, { services: { db: { command: 'db' } } }].map(mayListen)).toEqual([
    false,
    true,
    true,
  ]);
});

test.each([
  ['bwrap: setting up uid map: Permission denied', '1\n', 'sysctl -w kernel.apparmor_restrict_unprivileged_userns=0'],
  ['bwrap: No permissions to create new namespace', undefined, 'Allow unprivileged user namespaces'],
  ["bwrap: Can't mount proc on /newroot/proc: Operation not permitted", '1\n', 'in_container: true'],
])('the remedy for "%s" is named', (complaint, appArmor, remedy) => {
  expect(remedyFor(complaint, appArmor)).toContain(remedy);
});

test('an allowed port on loopback is forwarded, and where it cannot be, everything goes through the proxy', () => {
  const direct = 'localhost,127.0.0.1,::1,test,testserver';
  expect(routeLocalHosts(['10.0.0.5', 'localhost:5432'], 'linux')).toEqual({
    forwarded: [{ host: 'localhost', port: 5432 }],
    direct,
  });
  expect(routeLocalHosts(['127.0.0.1'], 'linux')).toEqual({ forwarded: [], direct: 'test,testserver' });
  expect(routeLocalHosts(['localhost:5432'], 'darwin')).toEqual({ forwarded: [], direct: 'test,testserver' });
});

test.each([
  [['pypi.org'], ['test', 'testserver']],
  [['api.Test:8080'], ['testserver']],
  [['api.test.'], ['testserver']],
  [['*.test'], ['testserver']],
  [['testserver', 'test.example.com'], ['test']],
])('with %j allowed, the stand-in hosts %j are kept from the proxy', (allowed, standIns) => {
  expect(routeLocalHosts(allowed, 'linux').direct.split(',')).toEqual(['localhost', '127.0.0.1', '::1', ...standIns]);
});
