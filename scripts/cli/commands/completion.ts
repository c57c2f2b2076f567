import { isPresent } from '../../../agents/api/basics.ts';
import type { CompletionView } from '../../../schemas/index.ts';
import { oneOf } from '../arguments.ts';
import { type CommandSpec, command, nameOf } from '../command.ts';

/** A shell command that prints the ids of the open loops. */
const LIST_OPEN_IDS = "loop list 2>/dev/null | grep -oE '^[a-z0-9]{12}'";

interface Completion {
  name: string;
  /** What may follow the name: its verbs and its flags, with spaces between them. */
  words: string;
  takesId: boolean;
}

function completionOf(spec: CommandSpec): Completion {
  const { usage, options = {} } = spec;
  const longFlags = Object.keys(options).map((flags) => /--[\w-]+/.exec(flags)?.[0]);
  // Such as the two in "timer [install|status]".
  const verbs = /[<[](\w+(?:\|\w+)+)/.exec(usage)?.[1]?.split('|') ?? [];
  return {
    name: nameOf(spec),
    words: [...verbs, ...longFlags.filter(isPresent), '--json', '--home', '--help'].join(' '),
    takesId: /[<[]id[>\]]/.test(usage),
  };
}

function bashCase({ name, words, takesId }: Completion): string {
  const ids = takesId ? ` $(${LIST_OPEN_IDS})` : '';
  return `    ${name}) words="${words}${ids}" ;;`;
}

const bashScript = (completions: Completion[]): string => `_loop() {
  local words="${completions.map(({ name }) => name).join(' ')}"
  [ "$COMP_CWORD" -gt 1 ] && case "\${COMP_WORDS[1]}" in
${completions.map(bashCase).join('\n')}
  esac
  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _loop loop`;

const zshScript = (completions: Completion[]): string =>
  [
    '(( $+functions[compdef] )) || { autoload -U compinit && compinit -i }',
    'autoload -U +X bashcompinit && bashcompinit',
    bashScript(completions),
  ].join('\n');

function fishRules({ name, words, takesId }: Completion): string[] {
  const ids = takesId ? ` (${LIST_OPEN_IDS})` : '';
  return [
    `complete -c loop -f -n __fish_use_subcommand -a ${name}`,
    `complete -c loop -n '__fish_seen_subcommand_from ${name}' -a "${words}${ids}"`,
  ];
}

const fishScript = (completions: Completion[]): string => completions.flatMap(fishRules).join('\n');

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

/** `allCommands` is a function because the list includes this command. */
export const completionCommand = (allCommands: () => CommandSpec[]): CommandSpec =>
  command<CompletionView>({
    usage: 'completion <bash|zsh|fish>',
    summary: 'print a shell’s completion script',
    group: 'Set up',
    view: 'completion',
    examples: ['eval "$(loop completion bash)"', 'loop completion fish | source'],
    async run({ args: [typed = ''] }) {
      const shell = oneOf('completion', typed, ['bash', 'zsh', 'fish']);
      const completions = allCommands().map(completionOf);
      return { script: SCRIPTS[shell](completions) };
    },
    render: ({ script }) => script,
  });
