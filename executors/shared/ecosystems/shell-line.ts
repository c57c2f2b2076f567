/** Reads a line of shell that is a plain chain of commands. Nothing here is run. */

import { posix } from 'node:path';
import { withoutHarmlessOptions } from './harmless-options.ts';

/** Stands for the folder in which the line starts. */
export const START_FOLDER = '/project';

/** With any of these, a command may not run, or its failure may be lost. Make ignores that of a line with a dash. */
const IS_NOT_PLAIN = /[;|]|<<|(?<!&)&(?!&)|^@?-/;
const REDIRECTION = / \d?(>&\d|(<|>>?) ?[\w./-]+)/g;
/** After such a command, the folder is not known or nothing more runs. */
const ENDS_READING = /^(cd$|cd -|cd .*[$~`]|(pushd|popd|exit)\b)/;
const QUOTED = /"([^"]*)"|'([^']*)'/g;
/** Variables, a wrapper or a path before a program's name. */
const BEFORE_PROGRAM = /^@?(\w+=\S* )*(npx |(uv|poetry) run |\S*python3? -m )?(\S*\/)?/;
const FOLDER_OPTION = / (?:-C|--prefix|--cwd|--dir|--directory)[ =](\S+)/;

export interface Command {
  /** From the program's name on, and without harmless options or the one that gives its folder. */
  text: string;
  /** The folder that it runs in, as an absolute path. */
  folder: string;
}

/** Quoted text stays one word, whatever is in it. */
const withoutQuotes = (line: string): string =>
  line.replace(QUOTED, (_, double, single) => (double ?? single).replace(/[\s;|&<>()#]/g, '_'));

/** None unless the line joins its commands by `&&` alone. */
export function commandsOf(line: string): Command[] {
  const code = withoutQuotes(line)
    .replace(/(^|\s)#.*/, '')
    .replace(/\s+/g, ' ')
    .replace(REDIRECTION, '')
    .trim();
  if (IS_NOT_PLAIN.test(code)) return [];
  const commands: Command[] = [];
  let outsideSubshell: string | undefined;
  let folder = START_FOLDER;
  for (const part of code.split('&&').map((each) => each.trim())) {
    const startsSubshell = /^@?\(/.test(part);
    // A subshell inside another is not followed.
    if (startsSubshell && outsideSubshell) break;
    if (startsSubshell) outsideSubshell = folder;
    const endsSubshell = part.endsWith(')') && !/\$\([^)]*\)$/.test(part);
    const inner = part.slice(0, endsSubshell ? -1 : undefined).replace(/^@?\(/, '');
    const text = inner.trim().replace(BEFORE_PROGRAM, '');
    if (ENDS_READING.test(text)) break;
    if (text.startsWith('cd ')) folder = posix.resolve(folder, text.slice('cd '.length));
    const named = FOLDER_OPTION.exec(text)?.[1] ?? '';
    commands.push({
      text: withoutHarmlessOptions(text.replace(FOLDER_OPTION, '')),
      folder: posix.resolve(folder, named),
    });
    if (endsSubshell) {
      folder = outsideSubshell ?? folder;
      outsideSubshell = undefined;
    }
  }
  return commands;
}
