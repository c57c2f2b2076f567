/** A checkout is like the owner's own: its submodules, tags, branches and line ends. */
import { expect, test } from 'vitest';
import { FULL, git, scratch, writeFiles } from '../../support/home.js';
import { codeHome, commitAll, FIX_NOTE, NOTE_CHECK, PROJECTS } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

function repositoryWith(files) {
  const folder = writeFiles(scratch(), files);
  git(folder, 'init', '-q');
  commitAll(folder);
  return folder;
}

function addSubmodule(parent, source, path) {
  git(parent, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', source, path);
  git(parent, '-c', 'protocol.file.allow=always', 'submodule', '-q', 'update', '--init', '--recursive');
  commitAll(parent);
}

function homeWithSubmodules(script, more = 'true') {
  const library = repositoryWith({ 'lib.txt': 'lib\n' });
  addSubmodule(library, repositoryWith({ 'word.txt': 'fixed\n' }), 'inner');
  const home = codeHome(script, {
    workspace: { checks: [`${more} && grep -q fixed vendor/lib/inner/word.txt && ${NOTE_CHECK}`] },
  });
  addSubmodule(home.workspace, library, 'vendor/lib');
  return home;
}

sampledTest(
  'checks see nested submodules, tags, the base branch and the owner’s line ends, and no other loop’s work',
  async () => {
    const seesGit =
      'git describe && git diff --stat main && git submodule update --init && ! git rev-parse -q --verify loop/other';
    const home = homeWithSubmodules(
      String.raw`git diff --quiet && printf 'fixed\r\n' > note.txt`,
      `${seesGit} && test -z "$(git status --porcelain)"`,
    );
    home.repo('tag', '-a', 'v1', '-m', 'one');
    home.repo('branch', 'loop/other');
    writeFiles(home.env.HOME, { '.gitconfig': '[core]\nautocrlf = true\nsafecrlf = true\n' });
    const loop = await home.fix();
    expect(loop).toMatchObject({ status: 'done', output: { files: ['note.txt'] } });
    expect(home.repo('cat-file', '-s', `${loop.output.commit}:note.txt`)).toBe(String('fixed\n'.length));
  },
);

test.runIf(FULL)(
  'a submodule that the owner lacks is named at once, and the loop goes on when it is there',
  async () => {
    const home = homeWithSubmodules(FIX_NOTE);
    home.repo('submodule', 'deinit', '-q', '--all');
    const { id, notes } = await home.json('enqueue', 'fix the bug');
    expect(notes.join()).toMatch(/not checked out.*vendor\/lib/);
    await home.drain();
    expect(await home.show(id)).toMatchObject({
      waiting_for: 'setup',
      attempts: 0,
      hint: expect.stringContaining('git submodule update'),
    });
    home.repo('-c', 'protocol.file.allow=always', 'submodule', '-q', 'update', '--init', '--recursive');
    await home.json('retry', id);
    await home.drain();
    expect((await home.show(id)).status).toBe('done');
  },
);

test.runIf(FULL)('an edit inside a submodule is not dropped in silence', async () => {
  const loop = await homeWithSubmodules(`${FIX_NOTE}; echo more >> vendor/lib/lib.txt`).fix();
  expect(loop.waiting_for).toBe('approval');
  expect(JSON.stringify(loop)).toContain('vendor/lib/lib.txt were left out');
});

test.runIf(FULL)('nor is it when the attempt ends in a question', async () => {
  const ask = `echo '{"outcome":"question","summary":"Which word?"}' > "$LOOP_REPORT"`;
  const loop = await homeWithSubmodules(`${FIX_NOTE}; echo more >> vendor/lib/lib.txt; ${ask}`).fix();
  expect(loop.waiting_for).toBe('answer');
  expect(JSON.stringify(loop)).toMatch(/Which word\?.{1,30}vendor\/lib\/lib\.txt were left out/);
});

test.runIf(FULL)('a file in LFS is whole in the checkout, also after the agent has had git restore it', async () => {
  const home = codeHome(`rm logo.bin; git checkout logo.bin; grep -q picture logo.bin && ${FIX_NOTE}`, {
    workspace: { checks: [`grep -q picture logo.bin && ${NOTE_CHECK}`] },
  });
  home.repo('lfs', 'install', '--local');
  commitAll(writeFiles(home.workspace, { '.gitattributes': '*.bin filter=lfs -text\n', 'logo.bin': 'picture' }));
  expect(await home.fix()).toMatchObject({ status: 'done', output: { files: ['note.txt'] } });
});

test.runIf(FULL && process.getuid() === 0)('a repository of another user is not taken for no repository', async () => {
  const home = codeHome(FIX_NOTE);
  home.repo('-c', 'alias.give=!chown -R 12345 .', 'give');
  const { why, hint } = await home.fix();
  expect(`${why} ${hint}`).toMatch(/belongs to another user.*safe\.directory/);
});

test.runIf(FULL)('a change to a project whose tests were not detected is held', async () => {
  const project = { ...PROJECTS.node, 'backend/go.mod': 'module a\n', 'backend/a.go': 'package a\n' };
  const loop = await codeHome(`sed -i 's/a - b/a + b/' src/sum.js; echo oops >> backend/a.go`, { project }).fix();
  expect(loop).toMatchObject({ waiting_for: 'approval', why: expect.stringContaining('cd backend && go test') });
});
