/**
 * What the timer takes over from the shell that installed it. Some of it holds passwords, so it is kept in secrets/ and
 * not in the scheduler's files. It is apart from .env, so that a command run by hand never gets an outdated copy.
 */
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeDurably } from '../base/disk.ts';
import type { Env } from '../base/programs.ts';
import { REGISTRY_VARIABLES } from '../capabilities/sandbox/registries/variables.ts';
import { readUserFile } from '../config/document.ts';
import { parseEnv, quoteValue } from '../config/env.ts';
import { readEnvFile } from './settings.ts';

const CARRIED = [
  ...Object.values(REGISTRY_VARIABLES),
  /^(http|https|all|no)_proxy$/i,
  /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(CURL|REQUESTS)_CA_BUNDLE)$/,
  /^(SSH_AUTH_SOCK|GNUPGHOME|GIT_(SSH|SSH_COMMAND|SSL_CAINFO|SSL_CAPATH|CONFIG_GLOBAL)|GH_(HOST|CONFIG_DIR))$/,
  /^npm_config_(userconfig|cafile)$/i,
  /^(COREPACK_HOME|PNPM_HOME|VOLTA_HOME)$/,
  /^(PIP_(CERT|CONFIG_FILE)|UV_CONFIG_FILE|NETRC)$/,
  /^GO(ENV|PATH|ROOT)$/,
  /^(CARGO_(HOME|HTTP_CAINFO)|RUSTUP_(HOME|TOOLCHAIN|DIST_SERVER))$/,
  /^(JAVA_HOME|JAVA_TOOL_OPTIONS|MAVEN_(HOME|OPTS)|GRADLE_(USER_HOME|OPTS))$/,
  /^(PYENV_ROOT|(ASDF|MISE)_DATA_DIR|PLAYWRIGHT_BROWSERS_PATH|LOOP_CHROMIUM|XDG_(CONFIG|DATA|CACHE)_HOME|TMPDIR)$/,
];

/** These name something that may last only as long as a login. Once it is gone, the scheduler's own value is better. */
const SHORT_LIVED = ['SSH_AUTH_SOCK', 'TMPDIR'];

const fileOf = (home: string): string => join(home, 'secrets/timer.env');

/** Several of these variables are read in either letter case. */
const valueIn = (env: Env, name: string): string | undefined =>
  env[name] ?? env[name.toUpperCase()] ?? env[name.toLowerCase()];

function carriedNames(shell: Env): string[] {
  const names = Object.keys(shell).filter((name) => shell[name] && CARRIED.some((pattern) => pattern.test(name)));
  return names.sort();
}

function readTimerEnv(home: string): Env {
  const bytes = readUserFile(fileOf(home));
  return bytes ? parseEnv(bytes, fileOf(home)) : {};
}

export const removeTimerEnv = (home: string): void => rmSync(fileOf(home), { force: true });

/** Replaces what an earlier install saved. It returns notes for the owner, which hold no value. */
export function saveTimerEnv(home: string, shell: Env, envFile: Env): string[] {
  const names = carriedNames(shell);
  if (!names.length) {
    removeTimerEnv(home);
    return [];
  }
  const lines = names.map((name) => `${name}=${quoteValue(shell[name] ?? '')}\n`);
  writeDurably(
    fileOf(home),
    `# Written by \`loop timer install\`. The home's .env overrides it.\n${lines.join('')}`,
    0o600,
  );
  const notes = [`It gets these from this shell, through ${fileOf(home)}: ${names.join(', ')}.`];
  const overridden = names.filter((name) => (valueIn(envFile, name) ?? shell[name]) !== shell[name]);
  if (overridden.length) notes.push(`For ${overridden.join(', ')}, it uses the other value that is in .env.`);
  return notes;
}

/** Adds the saved variables to the timer's own environment. Where .env sets one too, that value is taken. */
export function loadTimerEnv(home: string, env: Env): void {
  const saved = Object.entries(readTimerEnv(home));
  if (!saved.length) return;
  let envFile: Env = {};
  try {
    envFile = readEnvFile(home);
  } catch {
    // The cycle reports a damaged .env, and may need the proxy to do so.
  }
  for (const [name, value = ''] of saved) {
    const chosen = valueIn(envFile, name) ?? value;
    const isGone = SHORT_LIVED.includes(name) && !existsSync(chosen);
    if (!isGone) env[name] = chosen;
  }
}

/** The variables that work by hand may rely on, and that the timer does not get, or gets as a path that is gone. */
export function variablesTimerLacks(home: string, shell: Env, envFile: Env): string[] {
  const saved = readTimerEnv(home);
  const isLacking = (name: string): boolean => {
    const value = valueIn(envFile, name) ?? saved[name];
    return value === undefined || (SHORT_LIVED.includes(name) && !existsSync(value));
  };
  // npm sets the first for whatever it runs, and every scheduler has a temporary folder.
  return carriedNames(shell).filter((name) => !/^npm_config_userconfig$|^TMPDIR$/.test(name) && isLacking(name));
}
