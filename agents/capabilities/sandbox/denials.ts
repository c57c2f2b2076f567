/** Names what the sandbox kept from a failed command, where the command's own output complains of it. */

const PATHS = /(?<![\w.:/])\/[\w.@+-][^\s'"`:,;()<>‘’]*/g;
const NO_NETWORK =
  /\b403\b|proxy|forbidden|ENOTFOUND|EAI_AGAIN|ENETUNREACH|resolve host|name resolution|network is unreachable/i;
const UNRESOLVED_HOST = /(?:EAI_AGAIN|Could not resolve host:) ([\w.-]+\.[a-z]+)/;
const CANNOT_WRITE = /Read-only file system|EROFS/i;
const CANNOT_READ = /No such file|ENOENT|not found|cannot (find|open)|can't open|Permission denied/i;

const LAST_LINES_READ = 2000;
const LONGEST_LINE_WITH_PATHS = 1000;
const MOST_DENIALS = 5;

function denialsInLine(line: string, isHidden: (path: string) => boolean): string[] {
  const denials: string[] = [];
  const paths = line.length < LONGEST_LINE_WITH_PATHS ? (line.match(PATHS) ?? []) : [];
  const host = UNRESOLVED_HOST.exec(line)?.[1];
  if (host) denials.push(`the host ${host} (add it to allow_hosts, and have the program use HTTPS_PROXY)`);
  if (CANNOT_WRITE.test(line)) {
    denials.push(`writing ${paths.at(-1) ?? 'outside'} (only the checkout, $HOME and $TMPDIR can be written)`);
  } else if (CANNOT_READ.test(line)) {
    for (const path of paths.filter(isHidden)) denials.push(`reading ${path} (add it to allow_read)`);
  }
  return denials;
}

/** Each one completes the sentence "The sandbox denied …", and gives the remedy. */
export function denialsIn(output: string, deniedHosts: Set<string>, isHidden: (path: string) => boolean): string[] {
  const denials = new Set<string>();
  for (const host of deniedHosts) {
    if (NO_NETWORK.test(output) || output.includes(host)) denials.add(`the host ${host} (add it to allow_hosts)`);
  }
  for (const line of output.split('\n').slice(-LAST_LINES_READ)) {
    for (const denial of denialsInLine(line, isHidden)) denials.add(denial);
  }
  return [...denials].slice(0, MOST_DENIALS);
}
