/** Reads from a failed command's output what the machine lacks. */
import { posix } from 'node:path';
import { type Finished, SERVICE_FAILED } from '../../capabilities/sandbox.ts';
import { endOf } from '../check.ts';
import { refusedPortsIn } from '../refused-ports.ts';
import type { ProjectCheckout } from '../set-up/index.ts';
import type { CommandResult } from '../trial.ts';
import { AFTER_SET_UP, type Cause, missingProgram, missingPythonPackage, SIGNS } from './signs.ts';

const COMMAND_NOT_FOUND = 127;
const NOT_FOUND_BY_SHELL = /(?:: |^)([\w.+-]+): (?:command )?not found|env: .?([\w.+-]+).?: No such file/m;
const NOT_FOUND_BY_PROGRAM =
  /^make(?:\[\d+\])?: ([\w.+-]+): (?:No such file|Command not found)|spawn(?:Sync)? ([\w.+-]+) ENOENT|exec: "([\w.+-]+)": executable file not found|Cannot run program "([\w.+-]+)"|linker `([\w.+-]+)` not found/m;
const NO_PYTHON_TOOL = /python[\d.]*: No module named (\w+)$/m;
const NO_PYTHON_MODULE = /ModuleNotFoundError: No module named '(\w+)'/;
const NO_NODE_PACKAGE = /Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/;
const NO_ROUTE = /network is unreachable|\bENETUNREACH\b|Temporary failure in name resolution/i;
const RUSTUP_INSTALLS = /syncing channel updates|downloading component|rustup\/(tmp|downloads)\//;
const SERVICE_FAILURE = new RegExp(`^${SERVICE_FAILED} ([\\s\\S]*)`, 'm');
const FAILED_ASSERTION = /Assertion(Failed)?Error|^E +assert |assertion\b.{0,80} failed/im;
const NOT_THERE =
  /no such|not (be )?found|cannot (find|open)|can't open|couldn't read|does not (exist|contain)|ENOENT|missing/i;
const PYTHON_MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|tox\.ini|Pipfile|[^/]*requirements[^/]*\.txt|requirements\/[^/]+)$/;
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

const firstCapture = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.slice(1).find(Boolean);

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

export function findLikelyCauses({ finished, tests }: CommandResult): Cause[] {
  const output = finished.output.slice(-LAST_CHARACTERS_READ);
  const ranTests = Boolean(tests?.passedCount || tests?.failedCount);
  // Beside a failed assertion, such words may be a mere log of something that the code can do without.
  const failsAssertion = FAILED_ASSERTION.test(output);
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

/** Whether a missing thing is the project's own, or is what its tests are for, or is named in the request. */
function isAgentsToProvide(subject: string, { contents }: ProjectCheckout, request: string): boolean {
  const stem = posix.basename(subject).replace(/\..*/, '').toLowerCase();
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\w+-]+/g) ?? [];
  const names = [stem, `test_${stem}`, `${stem}_test`];
  const texts = [request, ...contents.files.keys()];
  return texts.some((text) => wordsOf(text).some((word) => names.includes(word)));
}

/** A package that the project declares is missing only if set-up did not install it. Any other, the agent can add. */
function uninstalledPythonPackage({ finished }: CommandResult, checkout: ProjectCheckout): Cause | undefined {
  const name = firstCapture(NO_PYTHON_MODULE, finished.output);
  if (!name) return undefined;
  const asDeclared = new RegExp(`(^|[\\s"'])(python-|py)?${name.replaceAll('_', '[-_]')}($|[\\s"'<>=~![;])`, 'im');
  const manifests = [...checkout.contents.files.keys()].filter((path) => PYTHON_MANIFEST.test(path));
  const declared = manifests.map((path) => asDeclared.exec(String(checkout.read(path, LAST_CHARACTERS_READ) ?? '')));
  const found = declared.find(Boolean);
  return found ? { ...missingPythonPackage(`${found[2] ?? ''}${name}`), subject: name } : undefined;
}

function uninstalledNodePackage({ finished }: CommandResult, checkout: ProjectCheckout): Cause | undefined {
  const name = firstCapture(NO_NODE_PACKAGE, finished.output);
  const manifest = String(checkout.read(`${checkout.repository.prefix}package.json`, LAST_CHARACTERS_READ) ?? '');
  const isDeclared = name && new RegExp(`ependencies"[^}]*"${name.replaceAll('.', '\\.')}"\\s*:`).test(manifest);
  if (!isDeclared || checkout.steps.some(({ command }) => /\b(npm|pnpm|yarn|bun)\b/.test(command))) return undefined;
  return { message: `${name} is not installed.`, settings: [`setup: [${AFTER_SET_UP}"npm install --no-save"]`] };
}

function complainsOfFolder(output: string, folder: string): boolean {
  const escaped = folder.replace(/[^\w /-]/g, '\\$&');
  const asPath = new RegExp(`(^|[^\\w.-])${escaped}/|/${escaped}($|[^\\w.-])`);
  return output.split('\n').some((line) => NOT_THERE.test(line) && asPath.test(line));
}

export function findCause(run: CommandResult, checkout: ProjectCheckout, request: string): Cause | undefined {
  const absent = checkout.contents.missingSubmodules.find((path) => complainsOfFolder(run.finished.output, path));
  if (absent) {
    const cure = `Run \`git submodule update --init --recursive\` in ${checkout.repository.root}.`;
    return { message: `The submodule ${absent} is not checked out in your repository.`, cure };
  }
  const isOwners = ({ subject }: Cause): boolean =>
    run.stage === 'setup' || !subject || !isAgentsToProvide(subject, checkout, request);
  const packages = [uninstalledPythonPackage(run, checkout), uninstalledNodePackage(run, checkout)];
  return (
    findCertainCause(run.finished) ??
    [...findLikelyCauses(run), ...packages.flatMap((cause) => cause ?? [])].find(isOwners)
  );
}
