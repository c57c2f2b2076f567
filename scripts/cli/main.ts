import { Command, CommanderError } from 'commander';
import { asLoopError, LoopError, usageError } from '../../agents/base/errors.ts';
import { becomeOwner } from '../../agents/base/ownership.ts';
import { locateHome } from '../../agents/base/paths.ts';
import { printable } from '../../agents/base/text.ts';
import { structureOfView } from '../../agents/policy/free-text.ts';
import { Runtime } from '../../agents/runtime/runtime.ts';
import manifest from '../../package.json' with { type: 'json' };
import { type CommandSpec, type Invocation, nameOf } from './command.ts';
import { COMMANDS } from './commands/index.ts';
import { harmless, type Output, print, progressLine, stderrPaint } from './terminal.ts';

const ownArguments = process.argv.slice(2, process.argv.includes('--') ? process.argv.indexOf('--') : undefined);
const json = ownArguments.includes('--json');
let runtime: Runtime | undefined;

function write(output: Output, text: string): void {
  if (text) print(output, text.endsWith('\n') ? text : `${text}\n`);
}

/** For words, as opposed to a view, whose ids and times must stay whole. */
const say = (output: Output, text: string): void => write(output, runtime?.secrets.redact(text) ?? text);

const scrubView = <View>(view: View): View => runtime?.secrets.scrub(view, structureOfView) ?? view;

const printJson = (value: unknown): void => write('stdout', printable(JSON.stringify(scrubView(value), null, 2)));

function asOwnerOf(home: string): string {
  becomeOwner(home);
  return home;
}

async function perform(spec: CommandSpec, command: Command): Promise<void> {
  const options = command.optsWithGlobals();
  const call: Invocation = {
    args: command.args,
    options,
    json,
    home: () => asOwnerOf(locateHome(options.home)),
    async open(home = locateHome(options.home)) {
      runtime = await Runtime.open(asOwnerOf(home));
      return runtime;
    },
    say: (text) => say(json ? 'stderr' : 'stdout', text),
  };
  const view = await spec.run(call);
  progressLine.clear();
  if (view !== undefined) {
    if (json) printJson(view);
    else write('stdout', spec.render(harmless(scrubView(view)), call));
  }
  for (const warning of runtime?.warnings ?? []) say('stderr', stderrPaint('yellow', printable(warning)));
  process.exitCode ||= spec.exitCode?.(view) ?? 0;
}

function buildProgram(): Command {
  const program = new Command('loop')
    .description('An agent loop to leave running: nothing is done until it has been checked.')
    .version(manifest.version)
    .option('--home <dir>', 'the home (default: $LOOP_HOME, else $XDG_DATA_HOME/fileloop)')
    .option('--json', 'print one JSON value')
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => [command.name(), command.usage().replace('[options]', '').trim()].join(' '),
    })
    .configureOutput({ writeOut: (text) => print('stdout', text), outputError: () => {} })
    .exitOverride()
    .addHelpText(
      'after',
      '\nExamples:\n  loop run "How do I configure retries?"\n  loop enqueue "summarise the release notes" --at 07:00\n  loop help enqueue',
    );
  // The others are needed only for help, or to suggest one.
  const typed = COMMANDS.filter((spec) => nameOf(spec) === ownArguments[ownArguments[0] === '--home' ? 2 : 0]);
  for (const spec of typed.length ? typed : COMMANDS) {
    const command = program
      .command(spec.usage)
      .summary(spec.summary)
      .description(spec.summary)
      .helpGroup(`${spec.group}:`);
    for (const [flags, description] of Object.entries(spec.options ?? {})) command.option(flags, description);
    command.addHelpText('after', `\nExamples:\n${spec.examples.map((example) => `  ${example}`).join('\n')}`);
    command.action(() => perform(spec, command));
  }
  return program.commandsGroup('Set up:').helpCommand('help [command]', 'a command’s flags, with examples');
}

function report(thrown: unknown): void {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
  const typed = COMMANDS.map(nameOf).find((name) => ownArguments.includes(name));
  const error =
    thrown instanceof CommanderError
      ? usageError(
          'usage',
          thrown.message.replace(/^error: /, '').replace('\n', ' '),
          `\`loop help${typed ? ` ${typed}` : ''}\` shows the usage.`,
        )
      : asLoopError(thrown);
  progressLine.clear();
  if (process.env.LOOP_DEBUG && !(thrown instanceof LoopError)) say('stderr', String((thrown as Error).stack));
  const { code, message, hint } = error;
  if (json) printJson({ error: { code, message, hint } });
  else say('stderr', `${stderrPaint('red', 'error:')} ${printable(message)}\n${printable(hint)}`);
  process.exitCode = error.exitCode;
}

async function main(): Promise<void> {
  // Without a listener, passing a file size limit kills the process instead of failing the write.
  process.on('SIGXFSZ', () => {});

  const program = buildProgram();
  try {
    if (
      !program.parseOptions(process.argv.slice(2)).operands.length &&
      ownArguments.every((word) => !/^-(?!-json|-home)/.test(word))
    ) {
      if (json) printJson(COMMANDS.map(({ usage, summary }) => ({ usage, summary })));
      else program.outputHelp();
    } else await program.parseAsync();
  } catch (error) {
    report(error);
  }
  try {
    runtime?.store.catalog.save();
  } catch (error) {
    if (!process.exitCode) write('stderr', printable(asLoopError(error).message));
  }
}

void main();
