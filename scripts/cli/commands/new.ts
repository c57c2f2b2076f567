import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOnce } from '../../../agents/base/create-once.ts';
import { LoopError, usageError } from '../../../agents/base/errors.ts';
import { PACKAGE } from '../../../agents/base/paths.ts';
import { shellWord } from '../../../agents/base/text.ts';
import type { NewView } from '../../../schemas/index.ts';
import { command, oneOf } from '../command.ts';
import { lines, paragraphs } from '../terminal.ts';

interface NewOptions {
  language?: string;
  effect?: boolean;
}

const LANGUAGES = { node: ['node', 'main.mjs'], python: ['python3', 'main.py'] };

const template = (name: string): string => readFileSync(join(PACKAGE, 'scripts/cli/templates', name), 'utf8');

function scaffold(
  kind: string,
  name: string,
  home: string,
  { language = 'node', effect }: NewOptions,
): { files: Record<string, string>; next: string } {
  const named = (file: string): string => template(file).replaceAll('NAME', name);
  if (kind === 'skill')
    return {
      files: { [`prompts/skills/${name}/SKILL.md`]: named('SKILL.md') },
      next: 'Write its description and its steps.',
    };
  if (kind === 'workflow')
    return {
      files: { [`workflows/${name}.yaml`]: named('workflow.yaml') },
      next: `loop run --file ${shellWord(join(home, `workflows/${name}.yaml`))}`,
    };
  const [program, main = ''] = LANGUAGES[oneOf('--language', language, ['node', 'python'])];
  const manifest = named('executor/executor.yaml')
    .replaceAll('PROGRAM', `${program}, ${main}`)
    .replace(/^#(?=effect| {2})/gm, effect ? '' : '#');
  return {
    files: {
      [`executors/${name}/executor.yaml`]: manifest,
      [`executors/${name}/${main}`]: template(`executor/${main}`),
    },
    next: `loop try ${name} --input '{"text":"one two three"}'`,
  };
}

export function requireName(name = ''): string {
  if (/^[a-z][a-z0-9-]{0,40}$/.test(name)) return name;
  throw usageError(
    'usage',
    `"${name}" cannot be a name.`,
    'Use small letters, digits and hyphens, starting with a letter.',
  );
}

export const renderNew = ({ created, next }: NewView): string =>
  paragraphs(lines(...created.map((path) => `Made ${path}`)), `Next: ${next}`);

export const newCommand = command<NewView, NewOptions>({
  usage: 'new <executor|skill|workflow> <name>',
  summary: 'scaffold one that works, in the home',
  group: 'Set up',
  view: 'new',
  options: {
    '--language <name>': 'node or python; any other only needs the manifest’s commands changed',
    '--effect': 'give the executor an effect',
  },
  examples: ['loop new executor count', 'loop new skill releasing', 'loop new workflow nightly'],
  async run({ open, args: [typed = '', given], options }) {
    const [kind, name] = [oneOf('new', typed, ['executor', 'skill', 'workflow']), requireName(given)];
    const { home, executorNames } = await open();
    const { files, next } = scaffold(kind, name, home, options);
    if (
      (kind === 'executor' && executorNames.includes(name)) ||
      Object.keys(files).some((path) => existsSync(join(home, path)))
    ) {
      throw new LoopError('exists', `The ${kind} ${name} exists already.`, 'Choose another name.');
    }
    for (const [path, content] of Object.entries(files)) createOnce(join(home, path), content);
    return { created: Object.keys(files).map((path) => join(home, path)), next };
  },
  render: renderNew,
});
