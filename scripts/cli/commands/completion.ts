import type { CompletionView } from '../../../schemas/index.ts';
import { type CommandSpec, command, nameOf, oneOf } from '../command.ts';

const OPEN_IDS = "loop list 2>/dev/null | grep -oE '^[a-z0-9]{12}'";

interface Completable {
  name: string;
  words: string[];
  takesId: boolean;
}

function completable({ usage, options = {} }: CommandSpec): Completable {
  const flags = Object.keys(options).flatMap((each) => /--[\w-]+/.exec(each) ?? []);
  const verbs = /[<[](\w+(?:\|\w+)+)/.exec(usage)?.[1]?.split('|') ?? [];
  return {
    name: nameOf({ usage }),
    words: [...verbs, ...flags, '--json', '--home', '--help'],
    takesId: /[<[]id[>\]]/.test(usage),
  };
}

const bash = (commands: Completable[]): string => `_loop() {
  local words="${commands.map(({ name }) => name).join(' ')}"
  [ "$COMP_CWORD" -gt 1 ] && case "\${COMP_WORDS[1]}" in
${commands.map(({ name, words, takesId }) => `    ${name}) words="${words.join(' ')}${takesId ? ` $(${OPEN_IDS})` : ''}" ;;`).join('\n')}
  esac
  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _loop loop`;

const fish = (commands: Completable[]): string =>
  commands
    .flatMap(({ name, words, takesId }) => [
      `complete -c loop -f -n __fish_use_subcommand -a ${name}`,
      `complete -c loop -n '__fish_seen_subcommand_from ${name}' -a "${words.join(' ')}${takesId ? ` (${OPEN_IDS})` : ''}"`,
    ])
    .join('\n');

const SHELLS = {
  bash,
  fish,
  zsh: (commands: Completable[]): string =>
    `(( $+functions[compdef] )) || { autoload -U compinit && compinit -i }\nautoload -U +X bashcompinit && bashcompinit\n${bash(commands)}`,
};

export const completionCommand = (commands: () => CommandSpec[]): CommandSpec =>
  command<CompletionView>({
    usage: 'completion <bash|zsh|fish>',
    summary: 'print a shell’s completion script',
    group: 'Set up',
    view: 'completion',
    examples: ['eval "$(loop completion bash)"', 'loop completion fish | source'],
    run: async ({ args: [shell = ''] }) => ({
      script: SHELLS[oneOf('completion', shell, ['bash', 'zsh', 'fish'])](commands().map(completable)),
    }),
    render: ({ script }) => script,
  });
