/** Names what the sandbox kept from a failed command, where the command's own output complains of it. */

import { readFileSync } from 'node:fs';
import { refusedPortsIn } from '../../../executors/shared/refused-ports.ts';
import { tolerating } from '../../../executors/shared/system-errors.ts';

const PATHS = /(?<![\w.:/])\/[\w.@+-][^\s'"`:,;()<>‘’]*/g;
const NO_NETWORK =
  /\b403\b|proxy|forbidden|network allowlist|ENOTFOUND|EAI_AGAIN|ENETUNREACH|resolve host|name resolution|network is unreachable/i;
const UNRESOLVED_HOST = /(?:EAI_AGAIN|Could not resolve host:|UnknownHostException:) ([\w.-]+\.[a-z]+)/;
/** A name under `.test` is kept from the proxy until it is allowed, so it fails as a lookup, in any program. */
const UNRESOLVED_TEST_HOST = /(?:EAI_AGAIN |resolve host: |Failed to resolve '|\blookup )([\w.-]+\.test)(?![\w.-])/;
const CANNOT_WRITE = /Read-only file system|EROFS/i;
const CANNOT_READ = /No such file|ENOENT|not found|cannot (find|open)|can't open|Permission denied/i;
const CANNOT_LISTEN = /listen EPERM|bind: operation not permitted|\bbind\(.*\n.*Operation not permitted/i;
const NO_UNIX_SOCKET = /listen EPERM: operation not permitted \/|AF_UNIX[\s\S]{0,2000}Operation not permitted/;

const LAST_LINES_READ = 2000;
const LONGEST_LINE_WITH_PATHS = 1000;
const MOST_DENIALS = 5;

export interface Denial {
  /** It completes the sentence "The sandbox denied …", and gives the remedy. */
  clause: string;
  /** The workspace's list in which `value` would allow it. */
  list?: 'allow_hosts' | 'allow_read';
  value?: string;
}

const hostDenial = (host: string, more = ''): Denial => ({
  clause: `the host ${host} (add it to allow_hosts${more})`,
  list: 'allow_hosts',
  value: host,
});

const readDenial = (path: string): Denial => ({
  clause: `reading ${path} (add it to allow_read)`,
  list: 'allow_read',
  value: path,
});

function denialsInLine(line: string, isHidden: (path: string) => boolean): Denial[] {
  const denials: Denial[] = [];
  const paths = line.length < LONGEST_LINE_WITH_PATHS ? (line.match(PATHS) ?? []) : [];
  const host = UNRESOLVED_HOST.exec(line)?.[1];
  const testHost = UNRESOLVED_TEST_HOST.exec(line)?.[1];
  if (testHost) denials.push(hostDenial(testHost));
  else if (host) denials.push(hostDenial(host, ', and have the program use HTTPS_PROXY'));
  if (CANNOT_WRITE.test(line)) {
    denials.push({
      clause: `writing ${paths.at(-1) ?? 'outside'} (only the checkout, $HOME and $TMPDIR can be written)`,
    });
  } else if (CANNOT_READ.test(line)) {
    denials.push(...paths.filter(isHidden).map(readDenial));
  }
  return denials;
}

/** The sandbox's loopback is its own, so a server on the machine's refuses as if it were not running. */
function serversOfMachineIn(output: string): string[] {
  const ports = refusedPortsIn(output);
  if (!ports.length) return [];
  const tables = ['tcp', 'tcp6'].map((name) => tolerating(['ENOENT'], () => readFileSync(`/proc/net/${name}`, 'utf8')));
  const listeners = tables.join('').matchAll(/:([\dA-F]{4}) 0+:0000 0A/g);
  const listening = new Set([...listeners].map(([, port = '']) => Number.parseInt(port, 16)));
  return ports.filter((port) => listening.has(port)).map((port) => `127.0.0.1:${port}`);
}

function denialsOfSockets(output: string): Denial[] {
  if (NO_UNIX_SOCKET.test(output))
    return [{ clause: 'a Unix socket (set `unix_sockets: true` under sandbox in config/policies.yaml)' }];
  const isForbidden = process.platform === 'darwin' && CANNOT_LISTEN.test(output);
  return isForbidden ? [{ clause: 'listening on a port (set `allow_loopback: true` in the workspace)' }] : [];
}

export function denialsIn(
  output: string,
  deniedHosts: ReadonlySet<string>,
  isHidden: (path: string) => boolean,
): Denial[] {
  const lines = output.split('\n').slice(-LAST_LINES_READ);
  const hosts = [...deniedHosts].filter((host) => NO_NETWORK.test(output) || output.includes(host));
  const denials = [
    ...[...hosts, ...serversOfMachineIn(lines.join('\n'))].map((host) => hostDenial(host)),
    ...denialsOfSockets(lines.join('\n')),
    ...lines.flatMap((line) => denialsInLine(line, isHidden)),
  ];
  const distinct = new Map(denials.map((denial) => [denial.clause, denial]));
  return [...distinct.values()].slice(0, MOST_DENIALS);
}

/** Each is a line of YAML for the workspace. Undefined if there is none. */
export function settingsThatAllow(denials: Denial[]): string[] | undefined {
  const lines = (['allow_hosts', 'allow_read'] as const).flatMap((name) => {
    const values = new Set(denials.filter(({ list }) => list === name).map(({ value }) => JSON.stringify(value)));
    return values.size ? [`${name}: [${[...values].join(', ')}]`] : [];
  });
  return lines.length ? lines : undefined;
}
