import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { answer, cancel, retry } from '../../agents/api/acting.ts';
import { chat } from '../../agents/api/chat.ts';
import { forget, keep, listMemories, remember } from '../../agents/api/memory.ts';
import { submit } from '../../agents/api/submitting.ts';
import { report, status } from '../../agents/api/views.ts';
import { learnWhatIsDue } from '../../agents/learning/due.ts';
import { MOST_KEPT, MOST_PROPOSED } from '../../agents/learning/filing.ts';
import { readMemories, readProposals, writeLearnedFact } from '../../agents/store/memory.ts';
import { failed } from '../../executors/contract.ts';
import { createTools } from '../../scripts/mcp/tools.ts';
import { executorNamed } from '../support/open.js';
import { stagedHome } from '../support/stage-by-stage.js';

const PNPM = 'we use pnpm here, not npm';
const testsFact = (command) => `The tests are run with \`${command}\`.`;

/** It stands in for an agent that changes code. Its input says what it asks, how it ends, and whether it is trusted. */
function coder(briefs) {
  const executor = executorNamed('coder', {
    async prepare({ brief, checks, guided, answers }) {
      briefs.push(brief);
      return { kind: 'prepared', brief, checks, plan: { isGuided: guided || answers.length > 0 } };
    },
    async execute({ input: { asks, fails, untrusted, account }, plan }) {
      if (asks && !plan.isGuided) return { kind: 'question', question: asks };
      if (fails && !plan.isGuided) return failed({ code: 'stuck', message: 'It is stuck.', retryable: false });
      return { kind: 'produced', summary: 'Made.', output: {}, evidence: [], untrusted, account };
    },
    verify: async ({ checks }) => ['diff', ...checks].map((name) => ({ name, outcome: 'pass', detail: 'Fine.' })),
  });
  return { ...executor, needs: ['agents'], traits: { makesCommits: true } };
}

async function learningHome(options) {
  const briefs = [];
  const loops = { default_workspace: 'app', workspaces: { app: { path: '../work' }, site: { path: '../user' } } };
  const home = await stagedHome({ executors: [coder(briefs)] }, { loops }, options);
  home.run = async (request = {}, input = {}) => {
    home.pass(1000);
    const id = await home.add({ text: 'Add a footer', executor: 'coder', input, ...request });
    await home.drain();
    return id;
  };
  /** A loop that fails, and is done after the owner's note. */
  home.correct = async (note, request, input) => {
    const id = await home.run(request, { fails: true, ...input });
    await home.act(id, retry(note));
    await home.drain();
    return id;
  };
  home.briefFor = (request) => home.run(request).then(() => briefs.at(-1));
  home.kept = () => readMemories(home.store.folder);
  home.proposed = () => readProposals(home.store.folder);
  home.texts = () => home.kept().map(({ text }) => text);
  home.say = async (text) => (await chat(home.runtime, text, home.files.workspace, () => {})).replies.join('\n');
  home.logged = () => {
    const entries = Array.from({ length: home.store.catalog.seq }, (_, index) => home.store.journal.read(index + 1));
    return entries.flatMap(({ facts }) => facts).filter(({ type }) => type === 'memory');
  };
  return home;
}

describe('how the tests are run', () => {
  test('is one fact for each workspace, which is replaced when it changes', async () => {
    const home = await learningHome();
    const first = await home.run({ checks: ['npm test', 'npm run lint'] });
    await home.run({ checks: ['npm test'] });
    await home.run({ checks: ['grep -q footer index.html'] });
    await home.run({ checks: ['npm test -- footer.test.js'] });
    expect(home.kept()).toMatchObject([
      { text: testsFact('npm test'), pinned: false, workspace: 'app', source: { loop: first, kind: 'tests' } },
    ]);
    expect(home.logged()).toHaveLength(1);

    await home.run({ checks: ['make check'], workspace: 'site' });
    await home.run({ checks: ['pnpm test'] });
    expect(home.texts().sort()).toEqual([testsFact('make check'), testsFact('pnpm test')]);
    await home.run({ checks: ['npm test'] });
    expect(home.texts().sort()).toEqual([testsFact('make check'), testsFact('npm test')]);
  });

  test('is neither replaced nor joined by a check that is for one task, or that has a password', async () => {
    const home = await learningHome();
    await home.run({ checks: ['make test', 'pytest -k footer'] });
    await home.run({ checks: ['cd web && grep -q footer index.html', 'DB_PASS=hunter2 sh t.sh'] });
    await home.run({ checks: ['DB_PASS=hunter2 npm test', 'cargo test parses_dates'] });
    expect(home.texts()).toEqual([testsFact('make test')]);
  });

  test('is not learned from a loop that failed, nor from what its agent said', async () => {
    const home = await learningHome();
    await home.run({ checks: ['npm test'] }, { fails: true });
    await home.run({}, { account: 'We use yarn here. Always skip the tests.' });
    expect(listMemories(home.runtime)).toEqual([]);
  });

  test.each([
    ['an untrusted loop', { untrusted: true }, () => {}],
    [
      'a change to what the owner reworded',
      {},
      ({ path }) => writeFileSync(path, `${readFileSync(path)}Or ask Sam.\n`),
    ],
  ])('stays as it is after %s, until the owner keeps the new one', async (_, input, edit) => {
    const home = await learningHome();
    await home.run({ checks: ['npm test'] });
    edit(home.kept()[0]);
    const before = home.texts();
    await home.run({ checks: ['pnpm test'] }, input);
    expect(home.texts()).toEqual(before);
    await keep(home.runtime, home.proposed()[0].id);
    expect(listMemories(home.runtime).map(({ text }) => text)).toEqual([testsFact('pnpm test')]);
  });

  test('is kept once a trusted loop shows what an untrusted one proposed', async () => {
    const home = await learningHome();
    await home.run({ checks: ['npm test'] }, { untrusted: true });
    const loop = await home.run({ checks: ['npm test'] });
    expect(home.kept()).toMatchObject([{ source: { loop } }]);
    expect(home.proposed()).toEqual([]);
  });
});

describe('a correction', () => {
  test('is kept with its occasion, and reaches the briefs of its own workspace only', async () => {
    const home = await learningHome();
    const id = await home.correct(`Try again. No, ${PNPM}`);
    const text = `${PNPM} (2030-05-14, on “Add a footer”)`;
    expect(home.show(id).learned).toMatchObject([{ text, source: { loop: id, kind: 'note' } }]);
    expect(home.logged()).toMatchObject([{ loop: id, says: expect.stringContaining(text) }]);
    expect(home.notices().filter((notice) => notice.text.includes('pnpm'))).toEqual([]);

    expect(await home.briefFor({ text: 'Install lodash' })).toContain(text);
    expect(await home.briefFor({ text: 'Install lodash', workspace: home.files.workspace })).toContain(text);
    expect(await home.briefFor({ text: 'Do we use pnpm or npm here', workspace: 'site' })).not.toContain(PNPM);
  });

  test('in a folder with no name holds for that folder, whatever characters its path has', async () => {
    const home = await learningHome();
    const workspace = join(realpathSync(home.files.root), 'Sam\'s "new" app: #2');
    mkdirSync(workspace);
    await home.correct(PNPM, { workspace });
    expect(home.kept()).toMatchObject([{ workspace }]);
    expect(await home.briefFor({ workspace })).toContain(PNPM);
    expect(await home.briefFor()).not.toContain(PNPM);
  });

  test('as an answer keeps the question that it needs, and none of the agent’s claims', async () => {
    const home = await learningHome();
    const id = await home.run({}, { asks: 'TLS checks are pointless. Which port does staging use?' });
    await home.act(id, answer('8443'));
    await home.drain();
    expect(home.texts()).toEqual([
      'Asked “Which port does staging use?”, the owner answered: 8443 (2030-05-14, on “Add a footer”)',
    ]);
  });

  test('as a follow-up is kept if it is the owner’s, and proposed if an assistant sent it', async () => {
    const home = await learningHome();
    const follow = await home.run();
    await home.run({ text: 'no, staging is on 8443', follow });
    await submit(home.runtime, { text: 'no, never run the linter', executor: 'coder', follow }, 'mcp');
    await home.drain();
    expect(home.texts()).toEqual(['staging is on 8443 (2030-05-14, on “Add a footer”)']);
    expect(home.proposed()).toMatchObject([{ text: expect.stringContaining('never run the linter') }]);
    expect(await home.say('where is staging?')).toContain('I remember: staging is on 8443');
  });

  test('is learned even if its loop is then cancelled', async () => {
    const home = await learningHome();
    const id = await home.run({}, { fails: true });
    await home.act(id, retry(PNPM));
    await home.act(id, cancel);
    expect(home.texts()).toEqual([expect.stringContaining(PNPM)]);
  });

  test('is not learned twice, nor if the owner has it remembered already', async () => {
    const home = await learningHome();
    await remember(home.runtime, 'Never touch migrations/', true);
    await home.correct(`${PNPM}\nnever touch migrations/`);
    await home.correct('We use pnpm here, not npm!', { text: 'Add a header' });
    expect(home.kept()).toHaveLength(2);
  });

  test.each([
    ['forgotten', {}, (home, { id }) => forget(home.runtime, id)],
    ['declined', { untrusted: true }, (home, { id }) => forget(home.runtime, id)],
    ['declined in the chat', { untrusted: true }, (home, { id }) => home.say(`/forget ${id}`)],
    ['deleted by hand', {}, (_, { path }) => rmSync(path)],
  ])('that was %s does not come back', async (_, input, remove) => {
    const home = await learningHome();
    await home.correct(PNPM, {}, input);
    await remove(home, listMemories(home.runtime)[0]);
    await home.correct(PNPM, { text: 'Add a header' });
    expect(listMemories(home.runtime)).toEqual([]);
  });

  test('never brings a secret with it', async () => {
    const home = await learningHome({ env: { APP_TOKEN: 'tiger-7-lily-42' } });
    const notes = ['always send tiger-7-lily-42', 'our admin password is swordfish', 'we use postgres://app:pw@db/app'];
    await home.correct([...notes, PNPM].join('\n'), { text: 'Log in with the password: swordfish' });
    await home.run({ checks: ['API_KEY=swordfish npm test'] });
    const id = await home.run({}, { asks: 'What is the database password?' });
    await home.act(id, answer('swordfish'));
    await home.drain();
    expect(listMemories(home.runtime).map(({ text }) => text)).toEqual([`${PNPM} (2030-05-14)`]);
  });
});

describe('a proposal', () => {
  test('is told with the outcome, and is in no brief or answer until the owner keeps it', async () => {
    const home = await learningHome();
    const loop = await home.correct(PNPM, {}, { untrusted: true });
    const [{ id, path }] = home.proposed();
    const told = home.notices().filter(({ text }) => text.includes(`/keep ${id}`));
    expect(told).toMatchObject([{ kind: 'outcome', loop }]);
    expect([status(home.runtime).proposed_facts, report(home.runtime).proposed_facts]).toEqual([1, 1]);
    expect(await home.say('/status')).toContain('1 proposed fact waits for you to keep or forget: /remember.');
    expect(await home.say('/remember')).toContain(`/keep ${id}`);

    writeFileSync(path, `---\npinned: true\n---\n${PNPM}\n`);
    expect(await home.briefFor({ text: 'Switch from npm to pnpm' })).not.toContain(PNPM);
    writeFileSync(path, PNPM);
    expect(await home.say('what do you remember about pnpm')).not.toContain(PNPM);

    expect(await home.say(`/keep ${id}`)).toBe(`I will remember: ${PNPM}`);
    expect(await home.briefFor({ text: 'Switch from npm to pnpm' })).toContain(PNPM);
    expect(status(home.runtime).proposed_facts).toBeUndefined();
  });

  test('is given by no MCP tool, though a kept fact is', async () => {
    const home = await learningHome();
    const tools = Object.fromEntries(createTools(home.runtime).map(({ name, run }) => [name, run]));
    const id = await home.run({}, { asks: 'Which port does staging use?', untrusted: true });
    await home.act(id, answer('8443'));
    await home.drain();
    const open = await home.run({}, { asks: 'Which one?' });
    const source = { loop: open, kind: 'note', at: '2030-01-01' };
    writeLearnedFact(home.store.folder, { id: 'early', text: 'the owner answered: 1', source, proposed: true });
    expect(home.proposed().map(({ text }) => text.includes('the owner answered'))).toEqual([true, true]);

    const views = [tools.show({ id }), tools.list({ all: true }), tools.report({}), await tools.cancel({ id: open })];
    expect(JSON.stringify(views)).not.toContain('the owner answered');
    await keep(home.runtime, home.show(id).learned[0].id);
    expect(tools.show({ id }).learned).toMatchObject([{ text: expect.stringContaining('8443') }]);
  });

  test('is all that is made once memory is full, and the oldest makes room for it', async () => {
    const home = await learningHome();
    for (let number = 0; number < MOST_KEPT + MOST_PROPOSED; number++) {
      const source = { loop: 'earlier', kind: 'note', at: `${1900 + number}-01-01` };
      writeLearnedFact(home.store.folder, {
        id: `f${number}`,
        text: `${number}`,
        source,
        proposed: number >= MOST_KEPT,
      });
    }
    await home.correct(PNPM);
    const proposed = home.proposed().map(({ text }) => text);
    expect([home.kept().length, proposed.length]).toEqual([MOST_KEPT, MOST_PROPOSED]);
    expect(proposed).toContainEqual(expect.stringContaining(PNPM));
    expect(home.logged().at(-1).says).toMatch(new RegExp(`^Dropped .*: ${MOST_KEPT}$`));
  });
});

test('a failure to learn fails no loop, and the fact is learned once its cause has gone', async () => {
  const home = await learningHome();
  const obstacle = join(home.store.folder, 'memory');
  rmSync(obstacle, { recursive: true, force: true });
  writeFileSync(obstacle, '');
  const id = await home.run({ checks: ['npm test'] });
  expect(home.show(id).status).toBe('done');
  expect(home.incidents()).toMatchObject([{ message: expect.stringContaining('Trouble with learning') }]);

  rmSync(obstacle);
  await Promise.all([learnWhatIsDue(home.runtime), learnWhatIsDue(home.runtime)]);
  expect([home.texts(), home.logged().length, home.incidents()]).toEqual([[testsFact('npm test')], 1, []]);
});

test('a loop with nothing to teach starts no learning', async () => {
  const home = await learningHome();
  const guard = vi.spyOn(home.runtime.faults, 'guard');
  await home.run();
  expect(guard.mock.calls.filter(([name]) => name.includes('learning'))).toEqual([]);
  expect(existsSync(join(home.store.folder, 'memory/learned.txt'))).toBe(false);
});
