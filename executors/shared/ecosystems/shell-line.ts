/** Reads a line of shell that is a plain chain of commands. Nothing here is run. */

import { posix } from 'node:path';
import { withoutHarmlessOptions } from './harmless-options.ts';

/** Stands for the top of the repository, in absolute paths. */
const TOP_FOLDER = '/repository';

/** A prefix is a path from the top of the repository, with a final slash. */
export const folderAt = (prefix: string): string => posix.resolve(TOP_FOLDER, prefix);
export const prefixOf = (folder: string): string => posix.join(posix.relative(TOP_FOLDER, folder), './');

/**
 * With any of these, a command may not run, its failure may be lost, or a redirection's file may pass for an argument.
 * Make ignores the failure of a line that starts with a dash.
 */
const IS_NOT_PLAIN = /[;|<>]|(?<!&)&(?!&)|^@?-/;
const REDIRECTION = / \d?(>&\d|(<|>>?) ?[\w./-]+)/g;
/** After such a command, the folder is not known or nothing more runs. */
const ENDS_READING = /^(cd$|cd -|cd .*[$~`]|(pushd|popd|exit)\b)/;
const STARTS_SUBSHELL = /^@?\(/;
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

/** A command of a chain, without its parentheses or what stands before its program's name. */
interface Link {
  text: string;
  startsSubshell: boolean;
  endsSubshell: boolean;
}

function linkOf(part: string): Link {
  const endsSubshell = part.endsWith(')') && !/\$\([^)]*\)$/.test(part);
  const inner = part.slice(0, endsSubshell ? -1 : undefined).replace(STARTS_SUBSHELL, '');
  return { text: inner.trim().replace(BEFORE_PROGRAM, ''), startsSubshell: STARTS_SUBSHELL.test(part), endsSubshell };
}

/** None unless the line joins its commands by `&&` alone. */
function linksOf(line: string): Link[] {
  const code = withoutQuotes(line)
    .replace(/(^|\s)#.*/, '')
    .replace(/\s+/g, ' ')
    .replace(REDIRECTION, '')
    .trim();
  return IS_NOT_PLAIN.test(code) ? [] : code.split('&&').map((part) => linkOf(part.trim()));
}

/** The line's commands, as far as it is known where they run. A subshell inside another is not followed. */
export function commandsOf(line: string, startFolder: string): Command[] {
  const commands: Command[] = [];
  const outerFolders: string[] = [];
  let folder = startFolder;
  for (const { text, startsSubshell, endsSubshell } of linksOf(line)) {
    if (startsSubshell) outerFolders.push(folder);
    if (outerFolders.length > 1 || ENDS_READING.test(text)) break;
    if (text.startsWith('cd ')) folder = posix.resolve(folder, text.slice('cd '.length));
    const named = FOLDER_OPTION.exec(text)?.[1] ?? '';
    const plain = withoutHarmlessOptions(text.replace(FOLDER_OPTION, ''));
    commands.push({ text: plain, folder: posix.resolve(folder, named) });
    if (endsSubshell) folder = outerFolders.pop() ?? folder;
  }
  return commands;
}
