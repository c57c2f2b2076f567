/** Finds the files that the checks run or compare output with, by following package scripts and make targets. */
import { parsePackageJson } from '../../shared/ecosystems/package-json.ts';

const INTERPRETER = /^(sh|bash|dash|zsh|source|\.|node|tsx|deno|bun|python[\d.]*|ruby|perl|php|bats|\$[({]\w+[)}])$/;
const CHECK_LIKE = /test|check|verify|spec|lint|valid|\bci\b|\brun|\.sh$/i;
/** With one of these options, an interpreter does not run the file that follows, but checks it or passes it on. */
const NO_SCRIPT_OPTION = /^-(c|e|m|n|p|-check|-eval)$/;
const COMMAND_SEPARATOR = /&&|\|\|?|;|\n/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn)$/;
const MAKE = /^(make|just|\$\(MAKE\))$/;
const MAKEFILES = ['Makefile', 'makefile', 'GNUmakefile', 'justfile'];
/** It captures a rule's target, its prerequisites and its recipe. */
const MAKE_RULE = /^([\w./-]+) *:(?!=)(.*)\n((?:[\t ].*\n?)*)/gm;

/** What the checks use. File names count from the workspace. */
export interface CheckTrace {
  /** The test scripts that they run. */
  scripts: string[];
  /** The targets of make or just that they build. */
  targets: string[];
  /** For each `diff` or `cmp`, its operands, and the files that its shell line reads with `<`. */
  comparisons: { operands: string[]; inputs: string[] }[];
}

/** Reads a file of the workspace. Empty if there is none. */
type ReadFile = (name: string) => Promise<string>;

/** Drops quotes, make's `@` and `-` prefixes, and leading assignments to variables. */
function splitWords(command: string): string[] {
  const unquoted = command.replace(/["']/g, '');
  const fromProgram = unquoted.replace(/^[\s@-]*(\w+=\S*\s+)*/, '');
  return fromProgram.trim().split(/\s+/);
}

/** The file that a command runs, directly or through an interpreter. */
function findScript([program = '', ...args]: string[]): string | undefined {
  if (!INTERPRETER.test(program)) return program.includes('/') ? program : undefined;
  if (args.some((arg) => NO_SCRIPT_OPTION.test(arg))) return undefined;
  return args.find((arg) => !arg.startsWith('-'));
}

/** If a line pipes or captures output, its script is the program under test, unless it is named like a check. */
const isTestScript = (script: string, line: string): boolean => CHECK_LIKE.test(script) || !/[|>]|\$\(/.test(line);

const findRedirectedInputs = (line: string): string[] =>
  [...line.matchAll(/<\s*([\w./-]+)/g)].map(([, name = '']) => name);

/** The shell lines of a package script, and of its `pre` and `post` scripts. */
async function expandPackageScript(name: string | undefined, read: ReadFile): Promise<string[]> {
  if (name === undefined) return [];
  const { scripts } = parsePackageJson(await read('package.json'));
  const fullName = name === 't' ? 'test' : name;
  const lines = [`pre${fullName}`, fullName, `post${fullName}`].map((script) => scripts?.[script]);
  return lines.filter((line) => typeof line === 'string');
}

/** Adds the targets to the trace, and returns the shell lines that build them. No names means the first rule. */
async function expandMakeTargets(names: string[], read: ReadFile, trace: CheckTrace): Promise<string[]> {
  const makefiles = await Promise.all(MAKEFILES.map(read));
  const rules = [...makefiles.join('\n').matchAll(MAKE_RULE)];
  const chosen = names.length ? rules.filter(([, target = '']) => names.includes(target)) : rules.slice(0, 1);
  const lines: string[] = [];
  for (const [, target = '', prerequisites = '', recipe = ''] of chosen) {
    trace.targets.push(target);
    lines.push(recipe);
    if (prerequisites.trim()) lines.push(`make ${prerequisites}`);
  }
  return lines;
}

/** Adds what one command of a shell line uses to the trace, and returns the further shell lines that it runs. */
async function traceCommand(command: string, line: string, read: ReadFile, trace: CheckTrace): Promise<string[]> {
  const words = splitWords(command);
  const [program = '', ...operands] = words.filter((word) => !word.startsWith('-') && word !== 'run');
  if (PACKAGE_MANAGER.test(program)) return expandPackageScript(operands[0], read);
  if (MAKE.test(program)) return expandMakeTargets(operands, read, trace);
  if (program === 'diff' || program === 'cmp') {
    trace.comparisons.push({ operands, inputs: findRedirectedInputs(line) });
    return [];
  }
  const script = findScript(words);
  if (script && isTestScript(script, line)) trace.scripts.push(script);
  return [];
}

export async function traceChecks(checks: string[], read: ReadFile): Promise<CheckTrace> {
  const trace: CheckTrace = { scripts: [], targets: [], comparisons: [] };
  // The loop also visits the lines that are added while it runs, each once, so scripts may call one another.
  const lines = new Set(checks);
  for (const line of lines) {
    for (const command of line.split(COMMAND_SEPARATOR)) {
      const furtherLines = await traceCommand(command, line, read, trace);
      for (const further of furtherLines) lines.add(further);
    }
  }
  return trace;
}
