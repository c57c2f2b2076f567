/** The environment of a sandboxed command. */

import type { Env } from '../../base/programs.ts';

/** These describe the machine, and hold no secret. */
const INHERITED = /^(PATH|LANG|LC_ALL|TZ|USER|LOGNAME|JAVA_HOME|GOROOT|SSL_CERT_DIR)$/;

/** These keep programs from prompting and from checking for updates. */
export const UNATTENDED = {
  CI: '1',
  TERM: 'dumb',
  npm_config_update_notifier: 'false',
  npm_config_fund: 'false',
  npm_config_audit: 'false',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
};

export function inheritedVariables(env: Env): Record<string, string> {
  const inherited: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value && INHERITED.test(name)) inherited[name] = value;
  }
  return inherited;
}

/** Java reads its home and temp folders from the system, whatever HOME and TMPDIR say. */
export function javaOptions(home: string, temp: string, others: Record<string, string>): string {
  const properties = { 'user.home': home, 'java.io.tmpdir': temp, ...others };
  const options = Object.entries(properties).map(([name, value]) => `-D${name}=${value}`);
  return options.map((option) => (/\s/.test(option) ? `"${option}"` : option)).join(' ');
}
