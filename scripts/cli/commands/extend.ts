import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unknownName } from '../../../agents/config/references.ts';
import { LoopError, usageError } from '../../../agents/errors.ts';
import { PACKAGE } from '../../../agents/home.ts';
import { publish } from '../../../agents/persist.ts';
import { createOnce } from '../../../agents/store/create.ts';
import { count, shellWord } from '../../../agents/words.ts';
import type { NewView, ProbeView, ShowView } from '../../../schemas/index.ts';
import { command, oneOf } from '../command.ts';
import { renderChecks } from '../render.ts';
import { REQUEST_OPTIONS, type RequestOptions, requestFrom } from '../request.ts';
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

const renderNew = ({ created, next }: NewView): string =>
  paragraphs(lines(...created.map((path) => `Made ${path}`)), `Next: ${next}`);

export const EXTEND = [
  command<NewView, NewOptions>({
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
  }),
  command<ShowView, RequestOptions>({
    usage: 'try <executor> [text...]',
    summary: 'run an executor and its verifier once, with no state and no effect',
    group: 'Work',
    view: 'show',
    options: Object.fromEntries(
      Object.entries(REQUEST_OPTIONS).filter(([flag]) => /input|workspace|check|agent/.test(flag)),
    ),
    examples: [`loop try count --input '{"text":"one two"}'`, 'loop try research "How are logs rotated?"'],
    async run({ args: [executor, ...args], options, ...call }) {
      const { request, arrival } = await requestFrom({
        ...call,
        args,
        options: { input: args.length ? undefined : '{}', ...options, executor },
      });
      return (await import('../../../agents/api/trying.ts')).tryOnce(call.home(), request, arrival);
    },
    render: (loop) =>
      paragraphs(
        loop.summary ?? loop.failure?.message ?? lines(loop.why, loop.hint),
        renderChecks(loop.checks),
        loop.effect && `Its effect, which was not performed:\n${loop.effect}`,
      ),
    exitCode: ({ output }) => (output === null ? 1 : 0),
  }),
  command<ProbeView>({
    usage: 'probe [name]',
    summary: 'look for work to propose, now',
    group: 'Work',
    view: 'probe',
    examples: ['loop probe', 'loop probe todos'],
    async run({ open, args: [only] }) {
      const runtime = await open();
      const { probes } = runtime.config.loops;
      for (const { message, hint } of unknownName('probe', only, Object.keys(probes), []))
        throw new LoopError('not_found', `T${message.slice(1)}`, hint);
      const { runProbe } = await import('../../../agents/sources/probes/run.ts');
      const view: ProbeView = [];
      for (const [name, config] of Object.entries(probes))
        if (!only || name === only) view.push(await runProbe(runtime, name, config));
      await publish(runtime);
      return view;
    },
    render: (view) =>
      lines(
        ...view.map(
          ({ name, proposed, problem }) =>
            `${name}: ${problem ?? `${count(proposed.length, 'new proposal')} ${proposed.join(' ')}`}`,
        ),
      ) || 'No probes. Add them to config/loops.yaml.',
    exitCode: (view) => Number(view.some(({ problem }) => problem)),
  }),
  command<NewView>({
    usage: 'browser <login> <profile> [url]',
    summary: 'log in by hand, and keep the session as a profile',
    group: 'Set up',
    view: 'new',
    examples: ['loop browser login shop https://shop.example.com'],
    async run({ open, args: [verb = '', profile, url] }) {
      oneOf('browser', verb, ['login']);
      return (await import('../wizards/browser-login.ts')).logIn(await open(), requireName(profile), url);
    },
    render: renderNew,
  }),
  command<undefined>({
    usage: 'mcp',
    summary: 'serve enqueue, list, show and cancel to a coding assistant, over stdio',
    group: 'Set up',
    view: 'show',
    examples: ['claude mcp add fileloop -- loop mcp'],
    run: async ({ open }) => void (await (await import('../../mcp/server.ts')).serveMcp(await open())),
    render: () => '',
  }),
];
