/** Names what the sandbox kept from a failed command, where the command's own output complains of it. */

const PATHS = /(?<![\w.:/])\/[\w.@+-][^\s'"`:,;()<>‘’]*/g;
const NO_NETWORK =
  /\b403\b|proxy|forbidden|ENOTFOUND|EAI_AGAIN|ENETUNREACH|resolve host|name resolution|network is unreachable/i;

export function denialsIn(output: string, hosts: Set<string>, hides: (path: string) => boolean): string[] {
  const denied = new Set<string>();
  for (const host of hosts)
    if (NO_NETWORK.test(output) || output.includes(host)) denied.add(`the host ${host} (add it to allow_hosts)`);
  for (const line of output.split('\n').slice(-2000)) {
    const paths = line.length < 1000 ? (line.match(PATHS) ?? []) : [];
    const unresolved = /(?:EAI_AGAIN|Could not resolve host:) ([\w.-]+\.[a-z]+)/.exec(line)?.[1];
    if (unresolved) denied.add(`the host ${unresolved} (add it to allow_hosts, and have the program use HTTPS_PROXY)`);
    if (/Read-only file system|EROFS/i.test(line)) {
      denied.add(`writing ${paths.at(-1) ?? 'outside'} (only the checkout, $HOME and $TMPDIR can be written)`);
    } else if (/No such file|ENOENT|not found|cannot (find|open)|can't open|Permission denied/i.test(line)) {
      for (const path of paths.filter(hides)) denied.add(`reading ${path} (add it to allow_read)`);
    }
  }
  return [...denied].slice(0, 5);
}
