/** Writes the shell script that runs inside the sandbox: it gets things ready, and then becomes the command. */

import { type Confined, SERVICE_FAILED } from '../../../executors/capabilities/sandbox.ts';
import { shellWord } from '../../../executors/shared/shell-word.ts';
import { type Endpoint, HTTP_PROXY_PORT, SOCKS_PROXY_PORT } from './hosts.ts';

const SERVICE_START_SECONDS = 60;
/** As `env` and `timeout` exit when they fail themselves. */
const COULD_NOT_START = 125;

export interface Preparations {
  /** Whether the command has a loopback of its own, with the proxies on it. */
  hasOwnNetwork: boolean;
  forwarded: Endpoint[];
  /**
   * These are set only inside. PATH is among them, because it may hold folders that sandboxed code has written, and the
   * programs that make the sandbox must not be looked for there.
   */
  variables: Record<string, string>;
  /** A folder whose files are copied into HOME. That is done inside, where a link in HOME can lead nowhere else. */
  settingsFolder?: string;
}

/** Maven takes a proxy's login only from its settings, which name these variables. Yarn has variables of its own. */
const EXPORT_PROXY_LOGIN = `loop_proxy=\${HTTP_PROXY#http://}; loop_login=\${loop_proxy%@*}
export LOOP_PROXY_USER="\${loop_login%%:*}" LOOP_PROXY_PASSWORD="\${loop_login#*:}"
[ -z "$HTTPS_PROXY" ] || export YARN_HTTP_PROXY="$HTTP_PROXY" YARN_HTTPS_PROXY="$HTTPS_PROXY"`;

/** Maven takes no variable for a port. */
const SET_MAVENS_PORT = `loop_file=$HOME/.m2/settings.xml
[ ! -f "$loop_file" ] || { sed "/sandbox-http/s/<port>[0-9]*</<port>\${loop_proxy##*:}</g" "$loop_file" >"$loop_file.new" && mv "$loop_file.new" "$loop_file"; }`;

function forwardPort({ host, port }: Endpoint): string {
  const listener = `TCP-LISTEN:${port},bind=${host === 'localhost' ? '127.0.0.1' : host},fork,reuseaddr`;
  const tunnel = `PROXY:127.0.0.1:${host}:${port},proxyport=${HTTP_PROXY_PORT},proxyauth=$loop_login`;
  return `socat ${listener} "${tunnel}" </dev/null >/dev/null 2>&1 &`;
}

/**
 * sandbox-runtime starts the command without waiting for its proxies, so a quick first request would be refused. This
 * waits, for about ten seconds at most, until the kernel lists each port (in hex) as listening.
 */
function awaitPorts(ports: number[]): string {
  const inHex = [...new Set(ports)].map((port) => port.toString(16).toUpperCase().padStart(4, '0'));
  return `(for _ in $(seq 1000); do
  [ "$(grep -hsE ':(${inHex.join('|')}) 0+:0000 0A' /proc/net/tcp /proc/net/tcp6 | wc -l)" -lt ${inHex.length} ] || break
  sleep 0.005
done) 2>/dev/null`;
}

/** Its arguments are the name, the command and the test of readiness. A command that exits 0 has left a daemon. */
const START_SERVICE = `loop_start() {
  loop_log=$TMPDIR/service-$1.log
  (sh -c "$2" || echo "exited with $?" >"$loop_log.ended") </dev/null >"$loop_log" 2>&1 &
  loop_deadline=$(($(date +%s) + ${SERVICE_START_SECONDS}))
  until sh -c "$3" </dev/null >"$loop_log.ready" 2>&1; do
    [ "$(date +%s)" -lt "$loop_deadline" ] || echo "was not ready after ${SERVICE_START_SECONDS} seconds" >"$loop_log.ended"
    if [ -s "$loop_log.ended" ]; then
      { echo "${SERVICE_FAILED} $1 $(cat "$loop_log.ended")."; tail -n 20 "$loop_log"; tail -n 3 "$loop_log.ready"; } >&2
      return 1
    fi
    sleep 0.1
  done
}`;

function startServices({ services = {}, mayLackServices }: Confined): string[] {
  const onFailure = mayLackServices ? ':' : `exit ${COULD_NOT_START}`;
  const starts = Object.entries(services).map(
    ([name, { command, ready = 'true' }]) =>
      `loop_start ${[name, command, ready].map(shellWord).join(' ')} || ${onFailure}`,
  );
  return starts.length ? [START_SERVICE, ...starts] : [];
}

/** Its first line tells the runner that the sandbox has started. */
export function writeScript(job: Confined, preparations: Preparations): string {
  const { hasOwnNetwork, forwarded, variables, settingsFolder } = preparations;
  const lines = ['echo >&3; exec 3>&-', `cd ${shellWord(job.cwd)} || exit`];
  if (job.packageHosts || forwarded.length) lines.push(EXPORT_PROXY_LOGIN);
  if (hasOwnNetwork) {
    lines.push(...forwarded.map(forwardPort));
    lines.push(awaitPorts([HTTP_PROXY_PORT, SOCKS_PROXY_PORT, ...forwarded.map(({ port }) => port)]));
  }
  // A file that is there already is kept, since a set-up command may have edited it.
  if (settingsFolder) lines.push(`cp -Rn ${shellWord(`${settingsFolder}/.`)} "$HOME" 2>/dev/null`);
  if (settingsFolder && !hasOwnNetwork) lines.push(SET_MAVENS_PORT);
  for (const [name, value] of Object.entries(variables)) lines.push(`export ${name}=${shellWord(value)}`);
  lines.push(...startServices(job));
  lines.push(`exec ${job.command.map(shellWord).join(' ')}`);
  return lines.join('\n');
}
