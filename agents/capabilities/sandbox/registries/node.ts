/** The owner's registries for npm, pnpm and Yarn. */

import { dirname, join } from 'node:path';
import { parse as parseIni, stringify as writeIni } from 'ini';
import { load as parseYaml } from 'js-yaml';
import type { Table } from '../../../../executors/shared/ecosystems/tables.ts';
import { isObject } from '../../../base/values.ts';
import { basic, type Findings, PLACEHOLDER, pick } from './findings.ts';
import { REGISTRY_VARIABLES } from './variables.ts';

const NPM_REGISTRY = 'https://registry.npmjs.org/';
const YARN_REGISTRY = 'https://registry.yarnpkg.com/';
const REGISTRY_KEYS = /^(@.*:)?registry$/;
const NPM_KEYS =
  /^((@.*:)?registry|strict-ssl|legacy-peer-deps|ignore-scripts|nodedir|omit-lockfile-registry-resolved|save-(exact|prefix)|min(imum)?-release-age|before)$/;
const LOGIN_KEY = /^(\/\/.*):(?:_authToken|_auth|_password)$/;
/** It captures the name, and any default that Yarn's `${NAME:-default}` gives. */
const VARIABLE = /\$\{(\w+)(?::?-([^}]*)|\?)?\}/g;
const LOGIN_LINE = /_auth|_password|:username|npmAuth/;
const COMMENT = /^\s*[#;]/;
const SECRET_NAME = /TOKEN|PASS|SECRET|KEY|AUTH|(^|_)PAT($|_)/i;
/** A project's own file may come from someone else, so it cannot have just any of the home's secrets sent. */
const REGISTRY_VARIABLE = /NPM|YARN|NODE_AUTH|REGISTRY|ARTIFACT|NEXUS|PACKAGE/i;
const GITHUB_LOGIN = /^\/\/npm\.pkg\.github\.com\/:_authToken *= *\$\{(GITHUB|GH)_TOKEN\}\s*$/;

/** Whether this place in a line is part of a login: of a setting for one, or of a URL before its host. */
const isInLogin = (line: string, index: number): boolean =>
  LOGIN_LINE.test(line) || (/:\/\/[^\s/]*$/.test(line.slice(0, index)) && /^[^\s/]*@/.test(line.slice(index)));

function variablesOfLogins(line: string): string[] {
  const inLogins = [...line.matchAll(VARIABLE)].filter(({ index }) => isInLogin(line, index));
  return inLogins.map(([, name = '']) => name);
}

/** Fills in each `${NAME}`. Only a login gets a secret's true value, since the other settings go into the sandbox. */
function expand(text: string, findings: Findings, isProjects: boolean): string {
  const lines = text.split('\n').filter((line) => !COMMENT.test(line));
  const secretNames = lines.flatMap(variablesOfLogins);
  const isSecret = (name: string): boolean => secretNames.includes(name) || SECRET_NAME.test(name);
  const expandLine = (line: string): string =>
    line.replace(VARIABLE, (whole, name, fallback, index) => {
      const value = findings.env[name];
      const isAllowed = !isProjects || REGISTRY_VARIABLE.test(name) || GITHUB_LOGIN.test(line);
      if (!value || !isAllowed) return fallback ?? whole;
      const shown = isSecret(name) ? PLACEHOLDER : value;
      // The checkout has the same file, and Yarn and pnpm refuse it if a variable is not set.
      if (isProjects) findings.variables[name] = findings.adoptUrls(shown);
      return isInLogin(line, index) ? value : shown;
    });
  return lines.map(expandLine).join('\n');
}

function npmAuthorization(settings: Table, place: string): string {
  const setting = (name: string): string => String(settings[`${place}:${name}`] ?? '');
  if (setting('_authToken')) return `Bearer ${setting('_authToken')}`;
  if (setting('_auth')) return `Basic ${setting('_auth')}`;
  return basic(setting('username'), Buffer.from(setting('_password'), 'base64').toString());
}

/** npm names a login's place without its scheme. It goes unencrypted only to a host that nothing names by https. */
function addNpmLogins(settings: Table, findings: Findings): void {
  for (const [key, value] of Object.entries(settings)) {
    const place = LOGIN_KEY.exec(key)?.[1];
    if (!place || !value || String(value).includes('${')) continue;
    const isAt = ({ origin, protocol }: URL): boolean => `${protocol}${place}/`.startsWith(`${origin}/`);
    const known = [new URL(NPM_REGISTRY), ...findings.urls].filter(isAt);
    const isPlain = known.length > 0 && known.every(({ protocol }) => protocol === 'http:');
    const address = `${isPlain ? 'http' : 'https'}:${place}`;
    findings.addLogin(address, npmAuthorization(settings, place));
    if (address === NPM_REGISTRY) findings.addLogin(YARN_REGISTRY, npmAuthorization(settings, place));
  }
}

export function readNpmSettings(findings: Findings): void {
  const { env, userHome, workspace } = findings;
  const usersFile = env.NPM_CONFIG_USERCONFIG ?? env.npm_config_userconfig ?? join(userHome, '.npmrc');
  const machinesFile = join(dirname(process.execPath), '../etc/npmrc');
  const read = (file: string): Table | undefined =>
    findings.parse(file, (text) => parseIni(expand(text, findings, false)));
  const users: Table = { ...read('/etc/npmrc'), ...read(machinesFile), ...read(usersFile) };
  const projects =
    workspace && findings.parse(join(workspace, '.npmrc'), (text) => parseIni(expand(text, findings, true)));
  const projectsRegistries = pick(projects, REGISTRY_KEYS);
  // The project's file may be untracked, and so not in the checkout.
  const kept = { ...findings.adoptUrls(pick(users, NPM_KEYS)), ...findings.adoptUrls(projectsRegistries) };
  if (Object.keys(kept).length) findings.files['.npmrc'] = writeIni(kept);
  findings.adoptVariables(REGISTRY_VARIABLES.npm);
  if (users.cafile) findings.authorities.push(String(users.cafile));
  addNpmLogins({ ...users, ...projects }, findings);
}

/** The top of the file and each scope and registry in it can name a server and a login. It returns the servers. */
function adoptYarnSection(section: unknown, defaultServer: string, findings: Findings): Table {
  if (!isObject(section)) return {};
  const { npmRegistryServer = defaultServer, npmAuthToken, npmAuthIdent } = section;
  const server = String(npmRegistryServer).replace(/^\/\//, 'https://');
  const ident = String(npmAuthIdent ?? '');
  if (npmAuthToken) findings.addLogin(server, `Bearer ${npmAuthToken}`);
  else if (ident)
    findings.addLogin(server, `Basic ${ident.includes(':') ? Buffer.from(ident).toString('base64') : ident}`);
  return findings.adoptUrls(pick(section, /^(npmRegistryServer|unsafeHttpWhitelist|enableStrictSsl)$/));
}

function mergeScopes(...tables: unknown[]): Table {
  const merged: Table = {};
  for (const [name, scope] of tables.flatMap((table) => Object.entries(pick(table, /./)))) {
    merged[name] = { ...pick(merged[name], /./), ...pick(scope, /./) };
  }
  return merged;
}

function adoptYarnFile(file: Table, findings: Findings): Table {
  const kept = adoptYarnSection(file, YARN_REGISTRY, findings);
  const server = String(kept.npmRegistryServer ?? YARN_REGISTRY);
  for (const [address, section] of Object.entries(pick(file.npmRegistries, /./)))
    adoptYarnSection(section, address, findings);
  const scopes = Object.entries(pick(file.npmScopes, /./));
  const keptScopes = scopes.map(([name, section]) => [name, adoptYarnSection(section, server, findings)]);
  if (file.httpsCaFilePath) findings.authorities.push(String(file.httpsCaFilePath));
  return scopes.length ? { ...kept, npmScopes: Object.fromEntries(keptScopes) } : kept;
}

/** Yarn 1 reads npm's settings. These are for its later versions. */
export function readYarnSettings(findings: Findings): void {
  const { env, userHome, workspace } = findings;
  const read = (folder: string, isProjects: boolean): Table =>
    pick(
      findings.parse(join(folder, '.yarnrc.yml'), (text) => parseYaml(`---\n${expand(text, findings, isProjects)}`)),
      /./,
    );
  const users = read(userHome, false);
  const projects = workspace ? read(workspace, true) : {};
  // A token in one file may be for a server that is named in the other, or by a variable.
  const merged: Table = { ...users, ...projects, npmScopes: mergeScopes(users.npmScopes, projects.npmScopes) };
  merged.npmRegistries = { ...pick(users.npmRegistries, /./), ...pick(projects.npmRegistries, /./) };
  if (env.YARN_NPM_REGISTRY_SERVER) merged.npmRegistryServer = env.YARN_NPM_REGISTRY_SERVER;
  if (env.YARN_NPM_AUTH_TOKEN) merged.npmAuthToken = env.YARN_NPM_AUTH_TOKEN;
  const kept = adoptYarnFile(merged, findings);
  if (Object.keys(kept).length) findings.files['.yarnrc.yml'] = JSON.stringify(kept);
  findings.adoptVariables(REGISTRY_VARIABLES.yarn);
}
