/** The owner's registries and mirrors for cargo. */

import { join } from 'node:path';
import { parse as parseToml, stringify as writeToml } from 'smol-toml';
import { valueAt } from '../../../base/values.ts';
import { type Findings, PLACEHOLDER, pick } from './findings.ts';
import { REGISTRY_VARIABLES } from './variables.ts';

const SOURCE_KEYS = /^(index|registry|replace-with|local-registry|directory|protocol)$/;

/** A table of named tables, each with only the keys that say where packages come from. */
function sourcesIn(tables: unknown): Record<string, Record<string, unknown>> {
  const entries = Object.entries(pick(tables, /./));
  return Object.fromEntries(entries.map(([name, table]) => [name, pick(table, SOURCE_KEYS)]));
}

export function readCargoSettings(findings: Findings): void {
  const { env, userHome } = findings;
  const folder = env.CARGO_HOME ?? join(userHome, '.cargo');
  const read = (name: string): Record<string, unknown> =>
    findings.parse(join(folder, `${name}.toml`), parseToml) ?? findings.parse(join(folder, name), parseToml) ?? {};
  const settings = read('config');
  const authority = valueAt(settings, 'http.cainfo');
  if (authority) findings.authorities.push(String(authority));
  findings.adoptVariables(REGISTRY_VARIABLES.cargo);
  if (!settings.source && !settings.registries) return;

  const kept = findings.adopt({ source: sourcesIn(settings.source), registries: sourcesIn(settings.registries) });
  const credentials = read('credentials');
  for (const [name, { index }] of Object.entries(kept.registries)) {
    const variable = `CARGO_REGISTRIES_${name.toUpperCase().replaceAll('-', '_')}_TOKEN`;
    const path = `registries.${name}.token`;
    const token = env[variable] ?? valueAt(credentials, path) ?? valueAt(settings, path);
    if (!token) continue;
    findings.addLogin(String(index).replace(/^sparse\+/, ''), String(token));
    findings.variables[variable] = PLACEHOLDER;
  }
  const registry = { 'global-credential-providers': ['cargo:token'] };
  findings.files['.cargo/config.toml'] = writeToml({ ...kept, registry });
}
