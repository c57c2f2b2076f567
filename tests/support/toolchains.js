import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { toolchainPath } from '../../scripts/setup/toolchains.ts';

/** A test's home has a HOME of its own, so it must be told where the machine's toolchains and certificates are. */
export function toolchainVariables() {
  const variables = { PATH: toolchainPath() };
  for (const [name, usual] of Object.entries({ RUSTUP_HOME: '.rustup', PYENV_ROOT: '.pyenv' })) {
    const folder = process.env[name] ?? join(homedir(), usual);
    if (existsSync(folder)) variables[name] = folder;
  }
  for (const [name, value] of Object.entries(process.env)) {
    if (/^(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|REQUESTS_CA_BUNDLE|JAVA_HOME|(https?|no)_proxy)$/i.test(name))
      variables[name] = value;
  }
  return variables;
}
