import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitSource, folderSource } from '../../../agents/capabilities/coding-agents/instruction-sources.ts';
import { gatherInstructions } from '../../../agents/capabilities/coding-agents/instructions.ts';
import { createGit } from '../../../agents/capabilities/git.ts';
import { git, scratch, writeFiles } from '../../support/home.js';
import { commitAll } from '../../support/projects.js';

const SOURCES = {
  folder: (top, cwd) => folderSource({ cwd, write: top, workspace: null }, scratch()),
  commit(top, cwd) {
    git(top, 'init', '-q');
    return commitSource(createGit(), cwd, commitAll(top));
  },
};

const textsOf = ({ files }) => files.map(({ text }) => text);

describe.each(Object.entries(SOURCES))('instructions from a %s', (_, sourceAt) => {
  async function gather(files, { links = {}, cwd = '', ...options } = {}) {
    const top = writeFiles(join(writeFiles(scratch(), { 'outside.md': 'Private.' }), 'project'), files);
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(top, name));
    return gatherInstructions(await sourceAt(top, join(top, cwd)), options);
  }

  test('come from each folder down to the workspace, the more general first, in any encoding', async () => {
    const files = {
      'AGENTS.md': '\uFEFFTöp.\r\n',
      '.claude/rules/go/style.md': 'Rule.',
      'apps/CLAUDE.md': Buffer.from('\uFEFFÄpps.', 'utf16le'),
      'apps/web/AGENTS.md': 'Web.',
      'apps/api/AGENTS.md': 'Elsewhere.',
    };
    const owners = writeFiles(scratch(), { 'CLAUDE.md': 'Mine. @more.md', 'more.md': 'More.' });
    const found = await gather(files, { cwd: 'apps/web', ownersFile: join(owners, 'CLAUDE.md') });
    expect(textsOf(found)).toEqual(['Mine. [more.md]', 'More.', 'Töp.', 'Rule.', 'Äpps.', 'Web.']);
  });

  test('are given once, whether one file is a link to the other, a copy of it or an import of it', async () => {
    const files = { 'AGENTS.md': 'Once.', '.claude/CLAUDE.md': '@../AGENTS.md\n', '.claude/rules/copy.md': 'Once.\n' };
    expect(await gather(files, { links: { 'CLAUDE.md': 'AGENTS.md' } })).toEqual({
      files: [{ path: 'AGENTS.md', text: 'Once.' }],
      omissions: [],
    });
  });

  test('follow imports of documents, but not in code and not in a circle', async () => {
    const files = {
      'CLAUDE.md': 'See @docs/a.md. Ask @alice. Read @package.json, not `@docs/c.md`.\n```\n@docs/c.md\n```',
      'docs/a.md': 'A, then @b.md',
      'docs/b.md': 'B, then @a.md',
      'docs/c.md': 'C.',
      'package.json': '{}',
    };
    const [first, ...others] = textsOf(await gather(files));
    expect(first).toContain('See [docs/a.md]. Ask @alice. Read @package.json,');
    expect(others).toEqual(['A, then [b.md]', 'B, then [a.md]']);
  });

  test('never come from outside the project, and say so', async () => {
    const found = await gather(
      { 'CLAUDE.md': 'See @../outside.md and @~/own.md' },
      { links: { 'AGENTS.md': '../outside.md' } },
    );
    expect(textsOf(found).join()).not.toContain('Private');
    expect(found.omissions.map((each) => each.split(' ')[0])).toEqual(['AGENTS.md', '../outside.md', '~/own.md']);
  });

  test('take an override in place of the AGENTS.md beside it, for an agent that has such a file', async () => {
    const files = { 'AGENTS.md': 'Top.', 'app/AGENTS.md': 'Usual.', 'app/AGENTS.override.md': 'Override.' };
    expect(textsOf(await gather(files, { cwd: 'app', overrideFile: 'AGENTS.override.md' }))).toEqual([
      'Top.',
      'Override.',
    ]);
    expect(textsOf(await gather(files, { cwd: 'app' }))).toEqual(['Top.', 'Usual.']);
  });

  test('leave out what the agent loads by itself', async () => {
    const files = { 'GEMINI.md': '@./AGENTS.md', 'AGENTS.md': 'Loaded.', 'CLAUDE.md': 'Not loaded.' };
    expect(textsOf(await gather(files, { readsItself: ['GEMINI.md'] }))).toEqual(['Not loaded.']);
  });

  test('are cut to a limit that is named, the most general first', async () => {
    const files = {
      'AGENTS.md': 'a'.repeat(5000),
      'app/AGENTS.md': 'b'.repeat(40_000),
      'app/CLAUDE.md': 'c'.repeat(30_000),
    };
    const found = await gather(files, { cwd: 'app' });
    expect(textsOf(found).map(({ length }) => length)).toEqual([2000, 32_000, 30_000]);
    expect(found.omissions).toEqual([
      'Only 32000 of the 40000 characters of app/AGENTS.md fit in the brief.',
      'Only 2000 of the 5000 characters of AGENTS.md fit in the brief.',
    ]);
  });
});

test('in the owner’s own folder, instructions come from the top of its repository, and never from a secret', async () => {
  const files = {
    '.git/HEAD': '',
    'AGENTS.md': 'Top.',
    'token.txt': 'Private.',
    'app/.env': 'Private.',
    'app/state/a.md': 'Private.',
  };
  const top = writeFiles(scratch(), { ...files, 'app/.claude/CLAUDE.md': '@../state/a.md' });
  const cwd = join(top, 'app');
  symlinkSync('.env', join(cwd, 'AGENTS.md'));
  symlinkSync('../token.txt', join(cwd, 'CLAUDE.md'));
  const found = await gatherInstructions(folderSource({ cwd, workspace: { path: cwd } }, cwd));
  expect([textsOf(found), found.omissions.length]).toEqual([['Top.'], 3]);
});
