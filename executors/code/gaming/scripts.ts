/** The files that a check runs as its own, found by following package scripts and make targets. */
import { packageJson } from '../../shared/project.ts';

const INTERPRETER = /^(sh|bash|dash|zsh|source|\.|node|tsx|deno|bun|python[\d.]*|ruby|perl|php|bats|\$[({]\w+[)}])$/;
const CHECK_LIKE = /test|check|verify|spec|lint|valid|\bci\b|\brun|\.sh$/i;

export interface Followed {
  scripts: string[];
  targets: string[];
  /** For each `diff` or `cmp`, its operands, and the files that are fed to the program before it. */
  comparisons: { operands: string[]; inputs: string[] }[];
}

function scriptOf([program = '', ...args]: string[]): string | undefined {
  if (!INTERPRETER.test(program)) return program.includes('/') ? program : undefined;
  // With these, the file is what is being looked at.
  if (args.some((arg) => /^-(c|e|m|n|p|-check|-eval)$/.test(arg))) return undefined;
  return args.find((arg) => !arg.startsWith('-'));
}

export async function scriptsRunBy(checks: string[], read: (name: string) => Promise<string>): Promise<Followed> {
  const followed: Followed = { scripts: [], targets: [], comparisons: [] };
  const lines = new Set(checks);
  const add = (...more: (string | undefined)[]): void => {
    for (const line of more) if (line) lines.add(line);
  };
  for (const line of lines) {
    for (const command of line.split(/&&|\|\|?|;|\n/)) {
      const words = command
        .replace(/["']/g, '')
        .replace(/^[\s@-]*(\w+=\S*\s+)*/, '')
        .trim()
        .split(/\s+/);
      const [program = '', ...names] = words.filter((word) => !word.startsWith('-') && word !== 'run');
      if (/^(npm|pnpm|yarn)$/.test(program)) {
        const { scripts } = packageJson(await read('package.json'));
        add(...['pre', '', 'post'].map((stage) => scripts?.[stage + (names[0] === 't' ? 'test' : names[0])]));
      } else if (/^(make|just|\$\(MAKE\))$/.test(program)) {
        const text = (await Promise.all(['Makefile', 'makefile', 'GNUmakefile', 'justfile'].map(read))).join('\n');
        const rules = [...text.matchAll(/^([\w./-]+) *:(?!=)(.*)\n((?:[\t ].*\n?)*)/gm)];
        for (const [, target = '', needs = '', recipe] of rules.filter(
          ([, name = ''], index) => names.includes(name) || (!names.length && !index),
        )) {
          followed.targets.push(target);
          add(recipe, needs.trim() && `make ${needs}`);
        }
      } else if (program === 'diff' || program === 'cmp') {
        followed.comparisons.push({
          operands: names,
          inputs: [...line.matchAll(/<\s*([\w./-]+)/g)].map(([, name = '']) => name),
        });
      } else {
        // Where its output is piped or compared, a plainly named program is the thing under test.
        const script = scriptOf(words);
        if (script && (CHECK_LIKE.test(script) || !/[|>]|\$\(/.test(line))) followed.scripts.push(script);
      }
    }
  }
  return followed;
}
