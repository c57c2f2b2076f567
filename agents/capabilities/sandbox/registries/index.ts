/** Reads the owner's settings for each package manager. */

import { join } from 'node:path';
import type { Env } from '../../../base/programs.ts';
import { readCargoSettings } from './cargo.ts';
import { basic, Findings } from './findings.ts';
import { readGoSettings } from './go.ts';
import { readMavenSettings } from './maven.ts';
import { readNpmSettings, readYarnSettings } from './node.ts';
import { readPipSettings, readUvSettings } from './python.ts';

/** pip, uv and Go also take logins from .netrc. Only those for a registry are used, and only under its own path. */
function readNetrc(findings: Findings): void {
  const text = findings.parse(findings.env.NETRC ?? join(findings.userHome, '.netrc'), String) ?? '';
  for (const entry of text.split(/(?:^|\s)(?=machine\s|default\s)/)) {
    const field = (name: string): string => new RegExp(`\\b${name}\\s+(\\S+)`).exec(entry)?.[1] ?? '';
    const registries = findings.urls.filter(({ host, hostname }) => [host, hostname].includes(field('machine')));
    for (const { href } of registries) findings.addLogin(href, basic(field('login'), field('password')));
  }
}

export function readRegistries(
  env: Env,
  userHome: string,
  workspace: string | undefined,
  isSandboxed: boolean,
): Findings {
  const findings = new Findings(env, userHome, workspace);
  readNpmSettings(findings);
  readYarnSettings(findings);
  readPipSettings(findings);
  readUvSettings(findings);
  readGoSettings(findings);
  readCargoSettings(findings);
  readMavenSettings(findings, isSandboxed);
  readNetrc(findings);
  return findings;
}
