import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOnce, LoopError, PACKAGE, shellWord } from '../../../agents/api/basics.ts';
import type { NewView } from '../../../schemas/index.ts';
import { oneOf, requireName } from '../arguments.ts';
import { command } from '../command.ts';
import { lines, paragraphs } from '../layout.ts';

interface NewOptions {
  language?: string;
  effect?: boolean;
}

interface Scaffold {
  /** From each path in the home to its content. */
  files: Record<string, string>;
  /** What the user should do next. */
  next: string;
}

const LANGUAGES = {
  node: { program: 'node', script: 'main.mjs' },
  python: { program: 'python3', script: 'main.py' },
};

const readTemplate = (file: string): string => readFileSync(join(PACKAGE, 'scripts/cli/templates', file), 'utf8');

const fillTemplate = (file: string, name: string): string => readTemplate(file).replaceAll('NAME', name);

function scaffoldSkill(name: string): Scaffold {
  return {
    files: { [`prompts/skills/${name}/SKILL.md`]: fillTemplate('SKILL.md', name) },
    next: 'Write its description and its steps.',
  };
}

function scaffoldWorkflow(name: string, home: string): Scaffold {
  const path = `workflows/${name}.yaml`;
  return {
    files: { [path]: fillTemplate('workflow.yaml', name) },
    next: `loop run --file ${shellWord(join(home, path))}`,
  };
}

function scaffoldExecutor(name: string, { language = 'node', effect }: NewOptions): Scaffold {
  const { program, script } = LANGUAGES[oneOf('--language', language, ['node', 'python'])];
  let manifest = fillTemplate('executor/executor.yaml', name).replaceAll('PROGRAM', `${program}, ${script}`);
  // The template has its effect commented out.
  if (effect) manifest = manifest.replace(/^#(?=effect| {2})/gm, '');
  return {
    files: {
      [`executors/${name}/executor.yaml`]: manifest,
      [`executors/${name}/${script}`]: readTemplate(`executor/${script}`),
    },
    next: `loop try ${name} --input '{"text":"one two three"}'`,
  };
}

function scaffold(kind: string, name: string, home: string, options: NewOptions): Scaffold {
  if (kind === 'skill') return scaffoldSkill(name);
  if (kind === 'workflow') return scaffoldWorkflow(name, home);
  return scaffoldExecutor(name, options);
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
  async run({ open, args: [typedKind = '', typedName], options }) {
    const kind = oneOf('new', typedKind, ['executor', 'skill', 'workflow']);
    const name = requireName(typedName);
    const { settings } = await open();
    const { home, executors } = settings;
    const { files, next } = scaffold(kind, name, home, options);
    const paths = Object.keys(files).map((path) => join(home, path));
    const isNameTaken = kind === 'executor' && executors.names().includes(name);
    if (isNameTaken || paths.some((path) => existsSync(path))) {
      throw new LoopError('exists', `The ${kind} ${name} exists already.`, 'Choose another name.');
    }
    for (const [path, content] of Object.entries(files)) createOnce(join(home, path), content);
    return { created: paths, next };
  },
  render: renderNew,
});
