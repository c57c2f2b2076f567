/** Tells a failure that no agent could fix from one that is the code's, and says how the owner can cure it. */
import { posix } from 'node:path';
import type { Blocked, Workspace } from '../../../schemas/index.ts';
import { type Finished, SERVICE_FAILED } from '../../capabilities/sandbox.ts';
import { needsSetup } from '../../contract.ts';
import { endOf } from '../check.ts';
import { refusedPortsIn } from '../refused-ports.ts';
import type { ProjectCheckout } from '../set-up/index.ts';
import { failsOnlyKnownTests } from '../test-results/known-failures.ts';
import type { CommandResult, Trial } from '../trial.ts';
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
const MOST_TESTS_OFFERED = 12;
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

const firstCapture = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.slice(1).find(Boolean);

/** Causes that hold whatever the request is: the sandbox denied something, or the command's own program is missing. */
function findCertainCause({ denied, allowing, exitCode, output }: Finished): Cause | undefined {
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

/** Undefined unless the sandbox denied something, a service did not start, or a program is not installed. */
export const findEnvironmentCause = (finished: Finished): string | undefined => findCertainCause(finished)?.message;

function missingServer(output: string): Cause | undefined {
  const port = refusedPortsIn(output).find((refused) => SERVERS_BY_PORT[refused]);
  const name = port ? SERVERS_BY_PORT[port] : /\.s\.PGSQL\.\d+" failed/.test(output) && 'PostgreSQL';
  if (!name) return undefined;
  const settings = [
    `services: { ${name.toLowerCase()}: { command: "WHAT STARTS IT", ready: "WHAT SUCCEEDS ONCE IT IS UP" } }`,
  ];
  return { message: `It needs ${name}, and none runs in the sandbox.`, settings };
}

/** A program that opens its own connections, and not through the proxy, can reach nothing. */
function missingNetwork(output: string): Cause | undefined {
  if (!NO_ROUTE.test(output)) return undefined;
  const message = 'It opens connections of its own, and the sandbox has no network but its proxy.';
  return { message, cure: 'Have it use HTTPS_PROXY, with its host in allow_hosts.' };
}

function findLikelyCauses({ finished, tests }: CommandResult): Cause[] {
  const output = finished.output.slice(-LAST_CHARACTERS_READ);
  const ranTests = Boolean(tests?.passedCount || tests?.failedCount);
  const causes = SIGNS.flatMap(({ pattern, explain, stopsEverything }) => {
    const captured = stopsEverything && ranTests ? undefined : firstCapture(pattern, output);
    return captured ? [explain(captured)] : [];
  });
  const byMake = /\bError 127$/m.test(output) ? firstCapture(NOT_FOUND_BY_SHELL, output) : undefined;
  const program = byMake ?? firstCapture(NOT_FOUND_BY_PROGRAM, output);
  const module = firstCapture(NO_PYTHON_TOOL, output) ?? firstCapture(NO_PYTHON_MODULE, output);
  const others = [
    missingServer(output),
    missingNetwork(output),
    program && missingProgram(program),
    module && missingPythonPackage(module),
  ];
  return [...causes, ...others.flatMap((cause) => cause || [])];
}

export function hasEnvironmentSigns({ ran }: Trial): boolean {
  const failed = ran.filter(({ failures }) => failures > 0);
  return failed.some(
    (run) => run.stage === 'setup' || findCertainCause(run.finished) || findLikelyCauses(run).length > 0,
  );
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
function uninstalledPackage({ finished }: CommandResult, checkout: ProjectCheckout): Cause | undefined {
  const name = firstCapture(NO_NODE_PACKAGE, finished.output);
  const manifest = String(checkout.read(`${checkout.repository.prefix}package.json`, LAST_CHARACTERS_READ) ?? '');
  const isDeclared = name && new RegExp(`ependencies"[^}]*"${name.replaceAll('.', '\\.')}"\\s*:`).test(manifest);
  if (!isDeclared || checkout.steps.some(({ command }) => /\b(npm|pnpm|yarn|bun)\b/.test(command))) return undefined;
  return { message: `${name} is not installed.`, settings: [`setup: [${AFTER_SET_UP}"npm install --no-save"]`] };
}

function findCause(run: CommandResult, checkout: ProjectCheckout, request: string): Cause | undefined {
  const absent = checkout.contents.missingSubmodules.find((path) => run.finished.output.includes(path));
  if (absent) {
    const cure = `Run \`git submodule update --init --recursive\` in ${checkout.repository.root}.`;
    return { message: `The submodule ${absent} is not checked out in your repository.`, cure };
  }
  const isOwners = ({ subject }: Cause): boolean =>
    run.stage === 'setup' || !subject || !isAgentsToProvide(subject, checkout, request);
  return findCertainCause(run.finished) ?? findLikelyCauses(run).find(isOwners) ?? uninstalledPackage(run, checkout);
}

function describeSettings(lines: string[], { name, path }: Workspace, setUp: string[]): string {
  const present = setUp.map((command) => `${JSON.stringify(command)}, `).join('');
  const settings = lines.map((line) => line.replace(AFTER_SET_UP, () => present));
  if (name)
    return `Give the workspace ${name} in config/loops.yaml: ${settings.map((line) => `\`${line}\``).join(' and ')}.`;
  const newName = posix
    .basename(path)
    .toLowerCase()
    .replace(/[^a-z\d_-]+/g, '-');
  return `Add under workspaces in config/loops.yaml: \`${newName}: { path: ${JSON.stringify(path)}, ${settings.join(', ')} }\`.`;
}

/** The lines that speak of an error, or else the last ones. */
function gistOf(output: string): string {
  const lines = [...new Set(output.slice(-LAST_CHARACTERS_READ).split('\n'))];
  const errors = lines.filter((line) => /error|fatal/i.test(line) && !/^\s+at |complete log of this run/.test(line));
  return endOf((errors.length ? errors : lines).join('\n'), 400);
}

/** Where only a few tests fail, the owner may prefer to leave them red. */
function offerKnownFailures({ tests }: CommandResult): string | undefined {
  if (!tests?.passedCount) return undefined;
  const names = [...tests.failed, ...tests.broken];
  if (!names.length || names.length > MOST_TESTS_OFFERED) return undefined;
  return `Or list those that fail for this reason: \`known_failures: ${JSON.stringify(names)}\`.`;
}

function waitFor(run: CommandResult, cause: Cause | undefined, checkout: ProjectCheckout): Blocked {
  const { command, finished } = run;
  const { workspace, steps } = checkout;
  const name = workspace.name ?? workspace.path;
  const setUp = steps.map((step) => step.command);
  const settings = cause?.settings && describeSettings(cause.settings, workspace, setUp);
  const cure =
    [cause?.cure, settings, offerKnownFailures(run)].filter(Boolean).join(' ') ||
    'If that is not how it is set up, give the workspace its own `setup` in config/loops.yaml.';
  const message = `\`${command}\` cannot run in ${name}. ${cause?.message ?? gistOf(finished.output)}`;
  const hint = `${cure} \`loop check ${name}\` tries it as the timer would.`;
  return { ...needsSetup(message, hint), subject: `${name}: ${command}`, recheck: 'executor' };
}

/**
 * Looks in a trial of unchanged code for a failure that no agent could fix: of a set-up command, or of a check that
 * the machine or the sandbox kept from running. Null if there is none.
 */
export function environmentFault({ ran }: Trial, checkout: ProjectCheckout, request = ''): Blocked | null {
  const known = checkout.workspace.settings.known_failures ?? [];
  for (const run of ran) {
    if (!run.failures || failsOnlyKnownTests(run.tests, known)) continue;
    const cause = findCause(run, checkout, request);
    if (cause || run.stage === 'setup') return waitFor(run, cause, checkout);
  }
  return null;
}

/** Looks in a trial of any code for an outage, as of a registry, which says nothing about that code. */
export function outageIn({ ran }: Trial, checkout: ProjectCheckout): Blocked | null {
  for (const run of ran.filter(({ failures, finished }) => failures > 0 && !finished.denied.length)) {
    const cause = findLikelyCauses(run).find(({ isOutage }) => isOutage);
    if (cause) return { ...waitFor(run, cause, checkout), recheck: 'prepare' };
  }
  return null;
}
