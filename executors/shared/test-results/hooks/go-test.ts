/**
 * The `go` shim runs this for `go test`, with the same arguments. It adds `-json`, which in GOFLAGS would also change
 * what `go list`, `go vet` and `go env` print.
 */
import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { GoEvents, type Style } from './go-events.ts';
import { adoptExitCode, restoreEnvironment, setOrDelete } from './process.ts';
import { layoutOf } from './protocol.ts';
import { Report } from './report.ts';

/** With these, `go test` prints something other than the results of tests, or is told not to print JSON. */
const OTHER_USES = /^--?(?:(?:test\.)?(?:c|n|h|help|list|bench|fuzz)(?:=|$)|json=false)/;

const layout = layoutOf(dirname(import.meta.dirname));
const args = process.argv.slice(2);
const flags = [...(process.env.GOFLAGS ?? '').split(' '), ...args];

function chooseStyle(): Style {
  if (flags.some((flag) => /^--?json(?:=true)?$/.test(flag))) return 'json';
  return flags.some((flag) => /^--?(?:test\.)?v(?:=true)?$/.test(flag)) ? 'verbose' : 'brief';
}

/** It goes ahead of the other flags, which may be meant for the test binary, except that -C must be the first. */
function withJsonFlag(): string[] {
  let place = 1;
  if (args[1] === '-C') place = 3;
  if (args[1]?.startsWith('-C=')) place = 2;
  return [...args.slice(0, place), '-json', ...args.slice(place)];
}

function runWithReport(): void {
  const report = Report.start(layout.reports, 'go');
  const events = new GoEvents(chooseStyle(), {
    print: (text) => process.stdout.write(text),
    write: (line) => report.write(line),
  });
  const child = spawn('go', withJsonFlag(), { stdio: ['inherit', 'pipe', 'inherit'] });
  // The program that the output is piped to may end first, as `grep -q` does.
  process.stdout.on('error', () => {});
  createInterface({ input: child.stdout }).on('line', (line) => events.read(line));
  child.on('close', (code, signal) => {
    events.end();
    adoptExitCode(code, signal);
  });
}

// The shim set NODE_OPTIONS aside, since it is not meant for this process.
setOrDelete('NODE_OPTIONS', process.env.LOOP_NODE_OPTIONS ?? '');
delete process.env.LOOP_NODE_OPTIONS;
restoreEnvironment(layout);
if (flags.some((flag) => OTHER_USES.test(flag))) spawn('go', args, { stdio: 'inherit' }).on('close', adoptExitCode);
else runWithReport();
