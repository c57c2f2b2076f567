/** Real keys, with which a home's workspace signs its commits. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratch } from './home.js';

const EMAIL = 'owner@example.com';

function configure(home, settings) {
  const all = { 'user.name': 'Owner', 'user.email': EMAIL, 'commit.gpgSign': 'yes', ...settings };
  for (const [key, value] of Object.entries(all)) home.repo('config', key, value);
}

/** Returns the private key's path. */
export function signWithSsh(home, passphrase = '') {
  const key = join(home.root, 'key');
  const signers = join(home.root, 'signers');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', passphrase, '-f', key]);
  writeFileSync(signers, `${EMAIL} ${readFileSync(`${key}.pub`)}`);
  configure(home, { 'gpg.format': 'ssh', 'user.signingKey': key, 'gpg.ssh.allowedSignersFile': signers });
  return key;
}

/** The keyring is named only in the home's .env. Returns its folder. */
export function signWithGpg(home, passphrase = '') {
  const GNUPGHOME = scratch();
  const run = (program, ...args) => execFileSync(program, args, { env: { ...home.env, GNUPGHOME }, stdio: 'ignore' });
  onTestFinished(() => run('gpgconf', '--kill', 'all'));
  run(
    'gpg',
    '--batch',
    '--pinentry-mode',
    'loopback',
    '--passphrase',
    passphrase,
    '--quick-gen-key',
    `Owner <${EMAIL}>`,
    'ed25519',
  );
  // A new agent does not know the passphrase.
  run('gpgconf', '--kill', 'gpg-agent');
  configure(home, {});
  home.write('.env', `GNUPGHOME=${GNUPGHOME}\n`);
  return GNUPGHOME;
}

/** Whether git finds the commit's signature good. */
export function isSigned(home, commit, env) {
  const args = ['log', '-1', '--format=%G?', commit];
  return String(execFileSync('git', args, { cwd: home.workspace, env: { ...home.env, ...env } })) === 'G\n';
}
