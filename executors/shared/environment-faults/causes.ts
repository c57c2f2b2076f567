/** Reads from a failed command's output what the machine lacks. */
import { type Finished, SERVICE_FAILED } from '../../capabilities/sandbox.ts';
import { endOf } from '../check.ts';
import { refusedPortsIn } from '../refused-ports.ts';
import { couldNotStart } from '../test-results/known-failures.ts';
import type { CommandResult } from '../trial.ts';
import { missingProgram, missingPythonPackage, SIGNS } from './signs.ts';
import type { Cause } from './types.ts';

const COMMAND_NOT_FOUND = 127;
const NOT_FOUND_BY_SHELL = /(?:: |^)([\w.+-]+): (?:command )?not found|env: .?([\w.+-]+).?: No such file/m;
const NOT_FOUND_BY_PROGRAM =
  /^make(?:\[\d+\])?: ([\w.+-]+): (?:No such file|Command not found)|spawn(?:Sync)? ([\w.+-]+) ENOENT|exec: "([\w.+-]+)": executable file not found|Cannot run program "([\w.+-]+)"|linker `([\w.+-]+)` not found/m;
const NO_PYTHON_TOOL = /python[\d.]*: No module named (\w+)$/m;
const NO_ROUTE = /network is unreachable|\bENETUNREACH\b|Temporary failure in name resolution/i;
const RUSTUP_INSTALLS = /syncing channel updates|downloading component|rustup\/(tmp|downloads)\//;
const SERVICE_FAILURE = new RegExp(`^${SERVICE_FAILED} ([\\s\\S]*)`, 'm');
const FAILED_ASSERTION = /Assertion(Failed)?Error|^E +assert |assertion\b.{0,80} failed/im;
const LAST_CHARACTERS_READ = 200_000;

const SERVERS_BY_PORT: Record<number, string> = {
  3306: 'MySQL',
  5432: 'PostgreSQL',
  5672: 'RabbitMQ',
  6379: 'Redis',
  9092: 'Kafka',
  9200: 'Elasticsearch',
  11211: 'memcached',
  27017: 'MongoDB',
};

/** For each server, what starts it and what tells that it is ready. */
const SERVICE_RECIPES: Record<string, [string, string]> = {
  PostgreSQL: [
    'initdb -A trust -U postgres "$TMPDIR/db" && exec postgres -D "$TMPDIR/db" -k "$TMPDIR"',
    'pg_isready -h 127.0.0.1',
  ],
  Redis: ['redis-server --dir "$TMPDIR"', 'redis-cli ping'],
};

export const firstCapture = (pattern: RegExp, text: string): string | undefined =>
  pattern.exec(text)?.slice(1).find(Boolean);

/** Causes that hold whatever the request is: the sandbox denied something, or the command's own program is missing. */
export function findCertainCause({ denied, allowing, exitCode, output }: Finished): Cause | undefined {
  const service = firstCapture(SERVICE_FAILURE, output);
  if (service) {
    const asRoot = /as root|"root" execution/.test(service)
      ? ' To run it as another user, start it with `unshare --user`.'
      : '';
    return {
      message: `The service ${endOf(service, 600)}`,
      cure: `Correct it under the workspace’s services.${asRoot}`,
    };
  }
  // The owner's toolchains are read-only in the sandbox.
  if (denied.length && RUSTUP_INSTALLS.test(output)) {
    const message = 'It needs a Rust toolchain, or a part of one, that is not installed.';
    return { message, cure: 'Run `rustup toolchain install` in your own checkout.' };
  }
  if (denied.length) return { message: `The sandbox denied ${denied.join('; ')}.`, settings: allowing };
  const tool = firstCapture(NO_PYTHON_TOOL, output);
  if (tool === 'pytest') return { ...missingPythonPackage(tool), subject: undefined };
  const program = firstCapture(NOT_FOUND_BY_SHELL, output);
  return program && exitCode === COMMAND_NOT_FOUND ? { ...missingProgram(program), subject: undefined } : undefined;
}

function missingServer(output: string): Cause | undefined {
  const port = refusedPortsIn(output).find((refused) => SERVERS_BY_PORT[refused]);
  const name = port ? SERVERS_BY_PORT[port] : /\.s\.PGSQL\.\d+" failed/.test(output) && 'PostgreSQL';
  if (!name) return undefined;
  const [command, ready] = SERVICE_RECIPES[name] ?? ['WHAT STARTS IT', 'WHAT SUCCEEDS ONCE IT IS UP'];
  const settings = [
    `services: { ${name.toLowerCase()}: { command: ${JSON.stringify(command)}, ready: ${JSON.stringify(ready)} } }`,
  ];
  return { message: `It needs ${name}, and none runs in the sandbox.`, settings };
}

/** A program that opens its own connections, and not through the proxy, can reach nothing. */
function missingNetwork(output: string): Cause | undefined {
  if (!NO_ROUTE.test(output)) return undefined;
  const message = 'It opens connections of its own, and the sandbox has no network but its proxy.';
  return { message, cure: 'Have it use HTTPS_PROXY, with its host in allow_hosts.' };
}

/** Beside a failed assertion, word of what is missing may be a mere log of something that the code can do without. */
export const hasFailedAssertion = ({ output }: Finished): boolean =>
  FAILED_ASSERTION.test(output.slice(-LAST_CHARACTERS_READ));

export function findLikelyCauses({ finished, tests }: CommandResult): Cause[] {
  const output = finished.output.slice(-LAST_CHARACTERS_READ);
  const ranTests = tests !== undefined && !couldNotStart(tests);
  const failsAssertion = hasFailedAssertion(finished);
  const causes = SIGNS.flatMap(({ pattern, explain, stopsEverything }) => {
    const captured = (stopsEverything ? ranTests : failsAssertion) ? undefined : firstCapture(pattern, output);
    return captured ? [explain(captured)] : [];
  });
  if (failsAssertion) return causes;
  const byMake = /\bError 127$/m.test(output) ? firstCapture(NOT_FOUND_BY_SHELL, output) : undefined;
  const program = byMake ?? firstCapture(NOT_FOUND_BY_PROGRAM, output);
  const module = firstCapture(NO_PYTHON_TOOL, output);
  const others = [
    missingServer(output),
    missingNetwork(output),
    program && missingProgram(program),
    module && missingPythonPackage(module),
  ];
  return [...causes, ...others.flatMap((cause) => cause || [])];
}
