/** The owner's registries for npm, pnpm and Yarn. */

import { dirname, join } from 'node:path';
import { parse as parseIni, stringify as writeIni } from 'ini';
import { load as parseYaml } from 'js-yaml';
import { isObject } from '../../../base/values.ts';
import { basic, type Findings, PLACEHOLDER, pick } from './findings.ts';

const NPM_REGISTRY = 'https://registry.npmjs.org/';
const YARN_REGISTRY = 'https://registry.yarnpkg.com/';
const REGISTRY_KEYS = /^(@.*:)?registry$/;
const NPM_KEYS =
  /^((@.*:)?registry|strict-ssl|legacy-peer-deps|ignore-scripts|nodedir|omit-lockfile-registry-resolved|save-(exact|prefix)|min(imum)?-release-age|before)$/;
const LOGIN_KEY = /^(\/\/.*):(?:_authToken|_auth|_password)$/;
const VARIABLE = /\$\{(\w+)[^}]*\}/g;
/** A project's own file may come from someone else, so it cannot have just any of the home's secrets sent. */
const REGISTRY_VARIABLE = /NPM|YARN|NODE_AUTH|REGISTRY|ARTIFACT|NEXUS|PACKAGE/i;

type Table = Record<string, unknown>;

/** Fills in each `${NAME}`, in a file's text. */
function expand(text: string, findings: Findings, isProjects: boolean): string {
  return text.replace(VARIABLE, (whole, name) => {
    const value = findings.env[name];
    if (!isProjects) return value ?? '';
    if (!value || !REGISTRY_VARIABLE.test(name)) return whole;
    // The checkout has the same file, and Yarn and pnpm refuse it if a variable is not set.
    findings.variables[name] = URL.canParse(value) ? findings.adoptUrls(value) : PLACEHOLDER;
    return value;
  });
}

function npmAuthorization(settings: Table, place: string): string {
  const setting = (name: string): string => String(settings[`${place}:${name}`] ?? '');
  if (setting('_authToken')) return `Bearer ${setting('_authToken')}`;
  if (setting('_auth')) return `Basic ${setting('_auth')}`;
  return basic(setting('username'), Buffer.from(setting('_password'), 'base64').toString());
}

/** npm names a login's place without its scheme. */
function addNpmLogins(settings: Table, findings: Findings): void {
  for (const [key, value] of Object.entries(settings)) {
    const place = LOGIN_KEY.exec(key)?.[1];
    if (!place || !value || String(value).includes('${')) continue;
    const isPlain = findings.urls.some(({ origin }) => `http:${place}/`.startsWith(`${origin}/`));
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
  const kept = findings.adoptUrls({ ...pick(users, NPM_KEYS), ...projectsRegistries });
  if (Object.keys(kept).length) findings.files['.npmrc'] = writeIni(kept);
  findings.adoptVariables(/^(npm_config_registry|COREPACK_NPM_REGISTRY)$/i);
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

function adoptYarnFile(file: unknown, findings: Findings): Table {
  const kept = adoptYarnSection(file, YARN_REGISTRY, findings);
  if (!isObject(file)) return kept;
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
  const { userHome, workspace } = findings;
  const read = (folder: string, isProjects: boolean): unknown =>
    findings.parse(join(folder, '.yarnrc.yml'), (text) => parseYaml(`---\n${expand(text, findings, isProjects)}`));
  const kept = adoptYarnFile(read(userHome, false), findings);
  if (Object.keys(kept).length) findings.files['.yarnrc.yml'] = JSON.stringify(kept);
  if (workspace) adoptYarnFile(read(workspace, true), findings);
  findings.adoptVariables(/^YARN_(NPM_REGISTRY_SERVER|REGISTRY|UNSAFE_HTTP_WHITELIST)$/);
}
