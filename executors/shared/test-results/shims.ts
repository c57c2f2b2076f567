/**
 * Shell scripts that stand first on a check's PATH. Each sets a variable just before it starts the real program, so a
 * command such as `NODE_OPTIONS=… jest` or `PYTHONPATH=src pytest` keeps both its own value and our hook.
 */
import { join } from 'node:path';
import { shellWord } from '../shell-word.ts';
import type { Layout } from './hooks/protocol.ts';

/** A version manager's own shim looks for the next program on PATH, and must not find ours again. */
const leavePath = ({ shims }: Layout): string => `loop_entry=${shellWord(`:${shims}:`)}
loop_path=:$PATH:
while :; do
  case $loop_path in *"$loop_entry"*) loop_path=\${loop_path%%"$loop_entry"*}:\${loop_path#*"$loop_entry"} ;; *) break ;; esac
done
loop_path=\${loop_path#:}
PATH=\${loop_path%:}`;

/** Ours goes first, so that it can start Node again before the owner's preloads have run. */
const addPreload = ({ nodeOption }: Layout): string => `loop_option=${shellWord(nodeOption)}
case $NODE_OPTIONS in *"$loop_option"*) NODE_OPTIONS=\${NODE_OPTIONS%%"$loop_option"*}\${NODE_OPTIONS#*"$loop_option"} ;; esac
case "$NODE_OPTIONS $*" in
  # With these flags, Node would refuse to load the preload.
  *-permission* | *--experimental-policy* | *--build-snapshot*) ;;
  *) export NODE_OPTIONS="$loop_option$NODE_OPTIONS" ;;
esac`;

const addPlugin = ({ python }: Layout): string => `loop_entry=${shellWord(python)}
case :$PYTHONPATH: in *":$loop_entry:"*) ;; *) export PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}$loop_entry" ;; esac`;

const divertGoTest = ({ hooks }: Layout): string => `loop_node=${shellWord(process.execPath)}
if [ "$1" = test ] && [ -x "$loop_node" ]; then
  LOOP_NODE_OPTIONS=$NODE_OPTIONS NODE_OPTIONS= exec "$loop_node" ${shellWord(join(hooks, 'go-test.cjs'))} "$@"
fi`;

const PREPARATIONS = { node: addPreload, python: addPlugin, python3: addPlugin, pytest: addPlugin, go: divertGoTest };

/** From each program's name to its shim's text. */
export function shimsFor(layout: Layout): [string, string][] {
  return Object.entries(PREPARATIONS).map(([program, prepare]) => [
    program,
    `#!/bin/sh\n${leavePath(layout)}\n${prepare(layout)}\nexec ${program} "$@"\n`,
  ]);
}
