/** The certificate authorities that a sandboxed command trusts. */

import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Scratch } from '../../../executors/capabilities/scratch.ts';
import { loadPackage } from '../../../executors/shared/lazy.ts';
import { tolerating } from '../../../executors/shared/system-errors.ts';
import { certificateBundleFile } from '../../base/certificates.ts';
import { createOnce } from '../../base/create-once.ts';
import { shortHash } from '../../base/hashing.ts';
import { type Env, findProgram } from '../../base/programs.ts';
import { lastingRoot } from '../../base/scratch.ts';

/** Each names a file of certificate authorities for some programs. */
const TRUST_VARIABLES = [
  'NODE_EXTRA_CA_CERTS',
  // The machine's own npmrc may name a file, and npm would then trust nothing else.
  'npm_config_cafile',
  'SSL_CERT_FILE',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'PIP_CERT',
  'CARGO_HTTP_CAINFO',
  'GIT_SSL_CAINFO',
];

/** The password of every JDK's own trust store. */
const STORE_PASSWORD = 'changeit';

/** The authority that signs for the relay. Only sandboxed commands trust it. */
export interface Authority {
  certPem: string;
  keyPem: string;
}

/** A new one is made each year, and is valid for more than two. */
export function relayAuthority(now: number): Authority {
  const file = join(lastingRoot(), `relay-${new Date(now).getUTCFullYear()}.json`);
  if (!existsSync(file)) {
    const runtime = loadPackage<typeof import('@anthropic-ai/sandbox-runtime')>('@anthropic-ai/sandbox-runtime');
    const { certPem, keyPem } = runtime.generateCa({ cn: 'fileloop registry relay' });
    createOnce(file, JSON.stringify({ certPem, keyPem }));
  }
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** One file of the usual roots, those that the owner's variables and `files` hold, and `more`. Undefined if it adds none. */
export function bundleFile(env: Env, files: string[], more: string, scratch: Scratch): string | undefined {
  const named = new Set([...TRUST_VARIABLES.flatMap((name) => env[name] || []), ...files]);
  if (!named.size && !more) return undefined;
  const texts = [...named].map((file) =>
    tolerating(['ENOENT', 'EACCES', 'EISDIR'], () => readFileSync(file, 'latin1')),
  );
  const together = join(scratch.folder(), 'authorities.pem');
  writeFileSync(together, [...texts, more].join('\n'), 'latin1');
  return certificateBundleFile({ SSL_CERT_FILE: together });
}

export const trustVariables = (bundle: string): Record<string, string> =>
  Object.fromEntries(TRUST_VARIABLES.map((name) => [name, bundle]));

/** Java reads no bundle, so it gets a copy of its own trust store with the relay's authority added. */
export function javaTrust(env: Env, { certPem }: Authority, scratch: Scratch): Record<string, string> {
  const keytool = findProgram('keytool', `${env.JAVA_HOME}/bin:${env.PATH}`);
  const original = keytool && join(dirname(realpathSync(keytool)), '../lib/security/cacerts');
  if (!original || !existsSync(original)) return {};
  const store = join(lastingRoot(), `java-${shortHash(certPem + readFileSync(original, 'latin1'))}.keystore`);
  if (!existsSync(store)) {
    const copy = `${store}.${process.pid}`;
    const certificate = join(scratch.folder(), 'relay.pem');
    copyFileSync(original, copy);
    chmodSync(copy, 0o600);
    writeFileSync(certificate, certPem);
    const args = ['-importcert', '-noprompt', '-keystore', copy, '-storepass', STORE_PASSWORD, '-file', certificate];
    const { status, stdout } = spawnSync(keytool, args, { encoding: 'utf8' });
    if (status !== 0) throw new Error(`keytool could not add a certificate to a copy of ${original}: ${stdout}`);
    renameSync(copy, store);
  }
  return { 'javax.net.ssl.trustStore': store, 'javax.net.ssl.trustStorePassword': STORE_PASSWORD };
}
