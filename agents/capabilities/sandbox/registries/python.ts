/** The owner's package indexes for pip and uv. */

import { join } from 'node:path';
import { parse as parseToml, stringify as writeToml } from 'smol-toml';
import { isObject } from '../../../base/values.ts';
import { basic, type Findings, pick } from './findings.ts';
import { REGISTRY_VARIABLES } from './variables.ts';

const INDEX_KEYS =
  /^(index|index-url|extra-index-url|find-links|no-index|trusted-host|allow-insecure-host|native-tls)$/;

/** A setting of pip's, whose value may go on in indented lines. The `ini` package does not read those. */
const PIP_SETTING = /^([\w-]+)[ \t]*[=:](.*(?:\r?\n[ \t]+\S.*)*)/gm;

const configFolder = ({ env, userHome }: Findings): string => env.XDG_CONFIG_HOME ?? join(userHome, '.config');

function parsePipSettings(text: string): Record<string, string> {
  const settings = [...text.matchAll(PIP_SETTING)];
  return Object.fromEntries(settings.map(([, key = '', value = '']) => [key.replaceAll('_', '-'), value.trim()]));
}

export function readPipSettings(findings: Findings): void {
  const { env, userHome } = findings;
  // The later ones win.
  const files = [
    '/etc/pip.conf',
    join(userHome, '.pip/pip.conf'),
    join(userHome, 'Library/Application Support/pip/pip.conf'),
    join(configFolder(findings), 'pip/pip.conf'),
    ...(env.PIP_CONFIG_FILE ? [env.PIP_CONFIG_FILE] : []),
  ];
  const settings: Record<string, string> = Object.assign(
    {},
    ...files.map((file) => findings.parse(file, parsePipSettings)),
  );
  for (const [key, value] of Object.entries(findings.adopt(pick(settings, INDEX_KEYS)))) {
    findings.variables[`PIP_${key.toUpperCase().replaceAll('-', '_')}`] = String(value).replace(/\s+/g, ' ');
  }
  if (settings.cert) findings.authorities.push(settings.cert);
  findings.adoptVariables(REGISTRY_VARIABLES.pip);
}

export function readUvSettings(findings: Findings): void {
  const { env } = findings;
  const settings = findings.parse(env.UV_CONFIG_FILE ?? join(configFolder(findings), 'uv/uv.toml'), parseToml);
  const kept = findings.adopt(pick(settings, INDEX_KEYS));
  if (Object.keys(kept).length) findings.files['.config/uv/uv.toml'] = writeToml(kept);
  findings.adoptVariables(REGISTRY_VARIABLES.uv);
  for (const index of Array.isArray(kept.index) ? kept.index.filter(isObject) : []) {
    const prefix = `UV_INDEX_${String(index.name).toUpperCase().replace(/\W/g, '_')}`;
    const password = env[`${prefix}_PASSWORD`];
    if (password) findings.addLogin(String(index.url), basic(env[`${prefix}_USERNAME`] ?? '', password));
  }
}
