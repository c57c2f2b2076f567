/** The `loop` command: parses the arguments, runs one command, and prints its view or its error. */

import { type Command, CommanderError } from 'commander';
import { asLoopError, LoopError, printable, usageError } from '../../agents/api/basics.ts';
import { becomeOwner, locateHome, openRuntime, type Runtime, saveIndexes } from '../../agents/api/home.ts';
import { argumentsBeforeText } from './arguments.ts';
import { type CommandSpec, type Invocation, nameOf } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { buildProgram } from './program.ts';
import { progressLine } from './progress.ts';
import { redactView } from './redaction.ts';
import { type Output, printableCopy, printJson, printLine, stderrPaint } from './terminal.ts';
import { showTimesFor } from './times.ts';

const typedArguments = argumentsBeforeText();
/** Known before parsing, so that a usage error is printed as JSON too. */
const json = typedArguments.includes('--json');
/** Set once the command has opened a home. Until then no secrets are known. */
let runtime: Runtime | undefined;

function printRedacted(output: Output, text: string): void {
  printLine(output, runtime?.settings.secrets.redact(text) ?? text);
}

const withoutSecrets = <View>(view: View): View => (runtime ? redactView(runtime, view) : view);

function createInvocation(command: Command): Invocation {
  const options = command.optsWithGlobals();
  return {
    args: command.args,
    options,
    json,
    home() {
      const home = locateHome(options.home);
      becomeOwner(home);
      return home;
    },
    async open(home = locateHome(options.home)) {
      becomeOwner(home);
      runtime = await openRuntime(home);
      showTimesFor(runtime.settings);
      return runtime;
    },
    say: (text) => printRedacted(json ? 'stderr' : 'stdout', text),
  };
}

async function runCommand(spec: CommandSpec, command: Command): Promise<void> {
  const call = createInvocation(command);
  const view = await spec.run(call);
  progressLine.clear();
  if (view !== undefined) {
    if (json) printJson(withoutSecrets(view));
    else printLine('stdout', spec.render(printableCopy(withoutSecrets(view)), call));
  }
  const warnings = runtime?.warnings.take() ?? [];
  for (const warning of warnings) printRedacted('stderr', stderrPaint('yellow', printable(warning)));
  // A failure to print has already set the exit code, and it stands.
  process.exitCode ||= spec.exitCode?.(view) ?? 0;
}

function asUsageError(error: CommanderError): LoopError {
  const name = COMMANDS.map(nameOf).find((each) => typedArguments.includes(each));
  const help = name ? `loop help ${name}` : 'loop help';
  const message = error.message.replace(/^error: /, '').replace('\n', ' ');
  return usageError('usage', message, `\`${help}\` shows the usage.`);
}

function reportError(thrown: unknown): void {
  // Commander also throws after it has printed the help or the version.
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
  const { code, message, hint, exitCode } =
    thrown instanceof CommanderError ? asUsageError(thrown) : asLoopError(thrown);
  progressLine.clear();
  if (process.env.LOOP_DEBUG && !(thrown instanceof LoopError)) {
    printRedacted('stderr', String((thrown as Error).stack));
  }
  if (json) printJson(withoutSecrets({ error: { code, message, hint } }));
  else printRedacted('stderr', `${stderrPaint('red', 'error:')} ${printable(message)}\n${printable(hint)}`);
  process.exitCode = exitCode;
}

/** Whether nothing was typed but `--json` and `--home`. */
function isBareCall(program: Command): boolean {
  const { operands } = program.parseOptions(process.argv.slice(2));
  const hasOtherFlag = typedArguments.some((word) => /^-(?!-json|-home)/.test(word));
  return !operands.length && !hasOtherFlag;
}

function listCommands(program: Command): void {
  if (json) printJson(COMMANDS.map(({ usage, summary }) => ({ usage, summary })));
  else program.outputHelp();
}

async function main(): Promise<void> {
  // Without a listener, passing a file size limit kills the process instead of failing the write.
  process.on('SIGXFSZ', () => {});

  const program = buildProgram(typedArguments, runCommand);
  try {
    if (isBareCall(program)) listCommands(program);
    else await program.parseAsync();
  } catch (error) {
    reportError(error);
  }
  try {
    if (runtime) saveIndexes(runtime);
  } catch (error) {
    // The indexes are only a cache, so this does not fail the command.
    if (!process.exitCode) printLine('stderr', printable(asLoopError(error).message));
  }
}

void main();
