import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './home.js';

/** A self-signed certificate for localhost and far.test, and its key. `files` has their paths. */
export function certificate() {
  const folder = scratch();
  const files = { key: join(folder, 'key.pem'), cert: join(folder, 'cert.pem') };
  const extensions = '-addext subjectAltName=DNS:localhost,DNS:far.test -addext basicConstraints=critical,CA:FALSE';
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost ${extensions}`.split(' ');
  execFileSync('openssl', [...request, '-keyout', files.key, '-out', files.cert], { stdio: 'ignore' });
  return { files, key: readFileSync(files.key), cert: readFileSync(files.cert) };
}

/** A certificate for far.test from an authority of its own, as a browser demands. `authority` is that one's path. */
export function issuedCertificate() {
  const folder = scratch();
  const create = (name, options) => {
    const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${options}`;
    execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
  };
  create('ca', '-addext keyUsage=keyCertSign');
  create('far', '-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:far.test -addext basicConstraints=CA:FALSE');
  const read = (name) => readFileSync(join(folder, name));
  return { authority: join(folder, 'ca.pem'), key: read('far.key'), cert: read('far.pem') };
}
