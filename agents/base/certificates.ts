/** The certificate authorities that the owner trusts besides the usual ones. Node reads its variable only as it starts. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SecureContext } from 'node:tls';
import { loadPackage } from '../../executors/shared/lazy.ts';
import { createOnce } from './create-once.ts';
import { shortHash } from './hashing.ts';
import type { Env } from './programs.ts';
import { scratchRoot } from './scratch.ts';

const CERTIFICATE_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'];

/** Those of Debian, Fedora, openSUSE, and macOS and Alpine. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

const PEM = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

const loadTls = (): typeof import('node:tls') => loadPackage('node:tls');

/** Empty if the file cannot be read. `unusableBundles` reports that. */
function certificatesIn(file: string | undefined): string[] {
  if (!file) return [];
  try {
    return readFileSync(file, 'latin1').match(PEM) ?? [];
  } catch {
    return [];
  }
}

/** Each in PEM. */
export const ownersCertificates = (env: Env): string[] => [
  ...new Set(CERTIFICATE_VARIABLES.flatMap((name) => certificatesIn(env[name]))),
];

/** A clause for each variable that is set, and gives no certificate. */
export const unusableBundles = (env: Env): string[] =>
  CERTIFICATE_VARIABLES.filter((name) => env[name] && !certificatesIn(env[name]).length).map(
    (name) => `${name} names ${env[name]}, which is not a readable file of PEM certificates`,
  );

function withUsualRoots(certificates: string[]): string[] {
  const system = certificatesIn(SYSTEM_BUNDLES.find((file) => existsSync(file)));
  const usual = system.length ? system : loadTls().rootCertificates;
  return [...new Set([...usual, ...certificates])];
}

let lastContext: { key: string; context: SecureContext } | undefined;

/** Undefined if Node's own will do. The last one is kept, since parsing all the roots takes tens of milliseconds. */
export function secureContextFor(env: Env): SecureContext | undefined {
  const certificates = ownersCertificates(env);
  if (!certificates.length) return undefined;
  const key = certificates.join('');
  if (lastContext?.key !== key)
    lastContext = { key, context: loadTls().createSecureContext({ ca: withUsualRoots(certificates) }) };
  return lastContext.context;
}

/**
 * One file of the usual roots and the owner's, for programs that take a bundle in place of the system's. Undefined if
 * the owner has named none. It is named by its content, so that processes share it.
 */
export function certificateBundleFile(env: Env): string | undefined {
  const certificates = ownersCertificates(env);
  if (!certificates.length) return undefined;
  const content = `${withUsualRoots(certificates).join('\n')}\n`;
  const file = join(scratchRoot(), `certificates-${shortHash(content)}.pem`);
  if (!existsSync(file)) createOnce(file, content);
  return file;
}
