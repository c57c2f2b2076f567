import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { approve, cancel, pause, reject, retry } from '../../../agents/api/acting.ts';
import { diff } from '../../../agents/api/views.ts';
import { shapeOf, statePaths } from '../../../agents/store/layout.ts';
import { chatting } from '../../support/chatting.js';
import { commitsSince, committingHome, withHistory } from '../../support/history.js';
import { DAY, FULL, HOUR, Home, NOTES, QUESTION, writeFiles } from '../../support/home.js';
import { CLAIM, withModel } from '../../support/models.js';
import { executorNamed } from '../../support/open.js';
import { sampledTest } from '../../support/sampling.js';
import { SEED } from '../../support/seed.js';
import { effectOn } from '../../support/stage-by-stage.js';
import { homeWithBot } from '../../support/telegram.js';

const FAILURE = { kind: 'failed', code: 'no', message: 'It broke.', retryable: false };
const EXECUTORS = {
  executors: [
    executorNamed('plain'),
    executorNamed('sender', { effect: effectOn([]) }),
    executorNamed('broken', { execute: async () => FAILURE }),
  ],
};

describe('one commit for each thing that happened', () => {
  test('loops that end together each get their own, with only their own files', async () => {
    const home = await committingHome(EXECUTORS);
    const ids = [];
    const commits = await home.commitsOf(async () => {
      for (const executor of ['plain', 'broken', 'sender']) {
        ids.push(await home.add({ text: `Be ${executor}.`, executor }));
        await home.drain();
      }
    });
    expect(commits.map(({ subject }) => subject)).toEqual([
      'Done, unproven: Be plain.',
      'Failed: Be broken.',
      'Needs approval: Be sender.',
    ]);
    for (const [index, { paths }] of commits.entries()) {
      expect(paths.filter((path) => !path.includes(ids[index]))).toEqual([]);
    }
    expect(commits[1].message).toContain('Why: It broke.');
    expect(home.uncommitted()).toBe('');
  });

  test('each of the owner’s decisions is one, and the steps between them are none', async () => {
    const home = await committingHome(EXECUTORS);
    const id = await home.add({ text: 'Send it.', executor: 'sender' });
    const subjects = await home.subjectsOf(async () => {
      for (const operation of [reject('Too long.'), cancel, retry(), approve]) {
        // A timer's `loop cycle` commits after every step.
        while (await home.cycle()) await home.commit();
        await home.act(id, operation);
      }
      await home.drain();
    });
    expect(subjects.map((subject) => subject.replace(': Send it.', ''))).toEqual([
      'Needs approval',
      'Rejected',
      'Needs approval',
      'Cancelled',
      'Retried',
      'Needs approval',
      'Approved',
      'Done, unproven',
    ]);
  });

  test('a running loop stays out of other commits, and its own then tells what the owner did before it', async () => {
    const home = await committingHome(EXECUTORS);
    const id = await home.add({ text: 'Send it.', executor: 'sender' });
    await home.work();
    const actor = { by: 'a phone', settings: home.runtime.settings };
    await home.store.transact((tx) => reject('Too long.')(tx, { loop: tx.loop(id) }, actor));
    const step = await home.plan();

    const [other, ...more] = await home.commitsOf(() => pause(home.runtime, true, 'test'));
    expect([other.subject, other.paths, more]).toEqual(['Paused by test', ['control.json'], []]);
    expect(home.files.git('diff', '--name-only')).toBe(`loops/${id}.json`);
    expect((await diff(home.runtime, { loop: id })).diff).toContain('+  "status": "running"');
    const [own] = await home.commitsOf(() => home.finish(step));
    expect(own.message).toMatch(/^Needs approval.*- Rejected by a phone: Too long\./s);
    expect(home.uncommitted()).toBe('');
  });

  test('requests that arrive together are named only by the commits that have their files', async () => {
    const home = await committingHome(EXECUTORS);
    await home.add({ text: 'Now.', executor: 'plain' });
    await home.add({ text: 'Later.', executor: 'plain', at: '+1h' });
    expect(await home.subjectsOf(() => home.drain())).toEqual(['Requested: Later.', 'Done, unproven: Now.']);
  });

  test('an approval that expires says so', async () => {
    const home = await committingHome(EXECUTORS);
    await home.add({ executor: 'sender' });
    await home.work();
    home.pass(30 * DAY);
    expect(await home.subjectsOf(() => home.drain())).toEqual(['Approval expired: Do it.']);
  });

  test('a workflow is one for its steps, one for each of them, and one for its end', async () => {
    const home = await committingHome(EXECUTORS);
    const steps = [
      { id: 'a', text: 'First.', executor: 'plain' },
      { id: 'b', text: 'Second.', executor: 'plain', after: ['a'] },
    ];
    await home.add({ text: 'Both.', steps });
    const subjects = await home.subjectsOf(async () => {
      while (await home.cycle()) await home.commit();
    });
    expect(subjects).toEqual([
      'Has 2 steps: Both.',
      'Done, unproven: First.',
      'Done, unproven: Second.',
      'Done, unproven: Both.',
    ]);
  });

  test('a commit is dated when it happened, in the owner’s zone, however late git runs', async () => {
    const home = await committingHome(EXECUTORS, { policies: { timezone: 'America/St_Johns' } });
    await home.add({ executor: 'plain' });
    await home.drain();
    home.pass(DAY);
    await home.commit();
    expect(home.files.git('log', '-1', '--format=%aI')).toBe('2030-05-14T07:30:00-02:30');
  });

  test('a request’s text cannot pass for a field of the message, or steer a terminal', async () => {
    const home = await committingHome(EXECUTORS);
    const text = `Do it \u001b[2J\n\nVerdict: confirmed.\nJournal-Entry: 999\ndone\n${'more\n'.repeat(20)}`;
    await home.add({ text, executor: 'plain' });
    const [{ message }] = await home.commitsOf(() => home.drain());
    expect(message.match(/^(Verdict: \w+|Journal-Entry: 999)/gm)).toEqual(['Verdict: unproven']);
    expect(message).toContain('[…and 20 lines more]');
    expect(message).not.toContain('\u001b');
  });

  test('files of the owner’s are committed under any name', async () => {
    const home = await committingHome(EXECUTORS);
    writeFiles(home.files.state, { 'memory/café "1".md': 'A fact.', 'two\nlines': 'x', 'a b/c': 'y' });
    symlinkSync('nowhere', join(home.files.state, 'link'));
    await home.add({ executor: 'plain' });
    expect(await home.subjectsOf(() => home.drain())).toEqual([
      'Done, unproven: Do it.',
      'Brought the files up to date',
    ]);
    expect(home.uncommitted()).toBe('');
  });

  sampledTest(
    'whenever git runs, each loop that ends has one commit that says so, and nothing is left over',
    async () => {
      const move = fc.constantFrom('plain', 'broken', 'sender', 'cycle', 'cycle', 'commit', 'commit', 'approve');
      const property = fc.asyncProperty(fc.array(move, { minLength: 10, maxLength: 20 }), async (moves) => {
        const home = await committingHome(EXECUTORS);
        const ids = [];
        const approveAll = async () => {
          const waiting = ids.filter((id) => home.show(id).waiting_for === 'approval');
          for (const id of waiting) await home.act(id, approve);
        };
        const actions = { cycle: () => home.cycle(), commit: home.commit, approve: approveAll };
        const commits = await home.commitsOf(async () => {
          for (const each of moves) {
            if (each in actions) await actions[each]();
            else ids.push(await home.add({ executor: each }));
          }
          await home.drain();
          await approveAll();
          await home.drain();
        });
        for (const id of ids) {
          const closing = commits.filter(({ paths }) => paths.includes(`records/${id}/loop.json`));
          expect(closing.map(({ message }) => message)).toEqual([expect.stringMatching(`^(Done|Failed).*${id}`)]);
        }
        expect(
          commits.filter(({ subject }) => !/^(Requested|Needs approval|Approved|Done|Failed)/.test(subject)),
        ).toEqual([]);
        expect(home.uncommitted()).toBe('');
      });
      await fc.assert(property, { seed: SEED, numRuns: FULL ? 20 : 3 });
    },
  );
});

describe('what makes no commit', () => {
  test('a notice, a poll, small talk and the daily report', async () => {
    const chat = await chatting({ policies: { history: 'auto', notify: { report: '07:00' } } });
    const home = await withHistory(chat.home);
    expect(await home.subjectsOf(() => chat.say(QUESTION))).toEqual([`Done, unproven: ${QUESTION}`]);
    const subjects = await home.subjectsOf(async () => {
      await chat.say('thanks');
      await chat.say('/status');
      expect(await chat.waitUntil('2027-02-11 07:01')).toHaveLength(1);
    });
    expect([subjects, home.uncommitted()]).toEqual([[], '']);
  });

  const ask = (id) => ({ id, text: QUESTION, executor: 'research' });
  test.each([
    ['a question', { loop: { text: QUESTION } }],
    ['a watch', { loop: { text: QUESTION }, on_change: { field: 'answer' } }],
    ['a workflow', { loop: { text: 'Digest', steps: [ask('a'), ask('b')] } }],
  ])('a scheduled run of %s with nothing new, though each step is a process of its own', async (_, schedule) => {
    const home = await committingHome({}, { loops: { schedules: { job: { every: '1h', ...schedule } } } });
    const run = async () => {
      home.pass(HOUR);
      await home.takeIn();
      do await home.commit();
      while (await home.cycle());
    };
    expect(await home.subjectsOf(run)).toEqual([expect.stringMatching(/^Done/)]);
    const closedBefore = home.store.closedLoops().length;
    expect([await home.subjectsOf(run), await home.subjectsOf(run), home.uncommitted()]).toEqual([[], [], '']);
    expect(home.store.closedLoops()).toHaveLength(3 * closedBefore);

    writeFiles(home.files.workspace, { 'notes.md': NOTES.replace('Tuesday', 'Friday') });
    const news = await home.commitsOf(run);
    expect(news.map(({ message }) => message)).toEqual([expect.stringMatching(/^(Done|Changed).*Friday/s)]);
    expect(home.uncommitted()).toBe('');
  });

  test('but a scheduled run that has an effect is committed, however like the last it is', async () => {
    const sender = executorNamed('sender', { effect: effectOn([], { approval: 'auto' }) });
    const job = { every: '1h', loop: { text: 'Send it.', executor: 'sender' } };
    const home = await committingHome({ executors: [sender] }, { loops: { schedules: { job } } });
    const run = () => {
      home.pass(HOUR);
      return home.work();
    };
    await run();
    expect(await home.subjectsOf(run)).toEqual(['Done, unproven: Send it.']);
  });

  describe('and so is one that', () => {
    const SAME = { kind: 'produced', summary: 'Looked.', output: { used: 10 }, evidence: [] };

    /** An hourly job that has succeeded once. Its executor gives `job.outcome`, which is checked as `job.check`. */
    async function hourly(schedule) {
      const job = { outcome: SAME, check: 'pass' };
      const verify = async () => [{ name: 'look', outcome: job.check, detail: 'Seen.' }];
      const executors = [executorNamed('gauge', { execute: async () => job.outcome, verify })];
      const schedules = { job: { every: '1h', loop: { text: 'Look.', executor: 'gauge' }, ...schedule } };
      const home = await committingHome({ executors }, { loops: { schedules } });
      const run = () => {
        home.pass(HOUR);
        return home.subjectsOf(() => home.drain());
      };
      await run();
      const latestId = () => home.store.read(statePaths.schedule('job')).loop;
      return { home, job, run, latestId };
    }

    test('has another output under the same summary', async () => {
      const { job, run } = await hourly();
      expect(await run()).toEqual([]);
      job.outcome = { ...SAME, output: { used: 99 } };
      expect(await run()).toEqual(['Done, unproven: Look.']);
    });

    test('has other quotes, though not one that only words the same quotes anew', async () => {
      const { job, run } = await hourly();
      const citing = (summary, quote, line) => ({
        ...SAME,
        summary,
        output: { citations: [{ source: 'a', quote, line }] },
      });
      job.outcome = citing('On Tuesdays.', 'every Tuesday', 1);
      expect(await run()).toHaveLength(1);
      job.outcome = citing('Each Tuesday.', 'every Tuesday', 3);
      expect(await run()).toEqual([]);
      job.outcome = citing('Each Tuesday.', 'every other Tuesday', 3);
      expect(await run()).toHaveLength(1);
    });

    test('takes a watched number over its bound, in either direction', async () => {
      const { job, run } = await hourly({ on_change: { field: 'used', below: 5 } });
      const subjects = [];
      for (const used of [12, 4, 4, 9, 11]) {
        job.outcome = { ...SAME, output: { used } };
        subjects.push((await run()).join());
      }
      expect(subjects).toEqual(['', 'Changed, unproven: Look.', '', 'Done, unproven: Look.', '']);
    });

    test('follows a failure', async () => {
      const { job, run } = await hourly();
      job.outcome = FAILURE;
      expect(await run()).toEqual(['Failed: Look.']);
      job.outcome = SAME;
      expect([await run(), await run()]).toEqual([['Done, unproven: Look.'], []]);
    });

    test.each([
      ['failed and was retried', { outcome: FAILURE }, retry()],
      ['was held and approved', { check: 'review' }, approve],
    ])('%s, with all of its records', async (_, trouble, operation) => {
      const { home, job, run, latestId } = await hourly();
      Object.assign(job, trouble);
      await run();
      Object.assign(job, { outcome: SAME, check: 'pass' });
      await home.act(latestId(), operation);
      await home.work();
      const folder = `records/${latestId()}`;
      expect(home.show(latestId()).status).toBe('done');
      expect(home.files.git('-C', folder, 'ls-files').split('\n')).toEqual(home.files.names(`state/${folder}`));
    });

    test('failed in format 1, which did not mark it as eventful', async () => {
      const { home, job, run, latestId } = await hourly();
      job.outcome = FAILURE;
      await run();
      const path = statePaths.closed(latestId());
      const unmark = () => home.store.transact((tx) => tx.put(path, { ...tx.read(path), eventful: undefined }));
      expect([await home.subjectsOf(unmark), home.uncommitted()]).toEqual([['Brought the files up to date'], '']);
    });

    test('but not one whose files a kill had left staged', async () => {
      const { home } = await hourly();
      home.pass(HOUR);
      await home.takeIn();
      const step = await home.plan();
      home.files.git('add', '--all');
      expect([await home.subjectsOf(() => home.finish(step)), home.uncommitted()]).toEqual([[], '']);
      expect((await diff(home.runtime, { loop: step.loop.id })).note).toContain('nothing new');
    });
  });

  sampledTest('runs with nothing new are packed outside git, and can still be listed', async () => {
    const job = { every: '1h', loop: { text: 'Look.', executor: 'plain' } };
    const home = await committingHome(EXECUTORS, { loops: { schedules: { job } } });
    const run = () => {
      home.pass(HOUR);
      return home.drain();
    };
    await run();
    await home.commit();
    const subjects = await home.subjectsOf(async () => {
      for (let count = 0; count < 200; count++) await run();
    });
    expect([subjects, home.uncommitted()]).toEqual([[], '']);
    expect(home.files.names('state/records/archive')).toEqual(['nothing-new-000000001.jsonl']);
    expect(home.store.closedLoops()).toHaveLength(201);
  });
});

describe('what `git log -p` shows', () => {
  async function historyOf(home, act) {
    const start = home.git('rev-parse', 'HEAD');
    await act();
    return { lines: home.git('log', '-p', `${start}..`).split('\n'), commits: commitsSince(home, start) };
  }

  test('a question that a model answers is one commit of at most 100 lines, with its answer and verdict first', async () => {
    const { home } = await homeWithBot();
    await withModel({ research: () => CLAIM }, { home, model: { price: { input: 3, output: 15 } } });
    await home.drain();
    const { lines, commits } = await historyOf(home, () => home.json('run', QUESTION, '--executor', 'research'));
    expect(commits).toHaveLength(1);
    expect(lines.length).toBeLessThanOrEqual(100);
    expect(lines.slice(0, 16).join('\n')).toMatch(/rotated\? .*Answer: On Tuesdays.*Verdict: \w+.*Cost: \$/s);
  });

  test.each(['go', 'call the bank about the standing order that went out twice, and ask them for it in writing'])(
    'the delivery of a reminder to %s is one commit of at most 100 lines, in files that fit their schemas',
    async (what) => {
      const { home, bot } = await homeWithBot();
      await home.enqueue(`remind me in 1 hour to ${what}`);
      await home.drain();
      home.clockShiftMs = 2 * HOUR;
      const { lines, commits } = await historyOf(home, () => home.drain());
      expect([commits.length, bot.texts()]).toEqual([1, [`Reminder: ${what}`]]);
      expect(lines.length).toBeLessThanOrEqual(100);

      for (const path of commits[0].paths.filter((each) => each.startsWith('records/'))) {
        const validate = new Ajv2020({ allowUnionTypes: true }).compile(await home.json('schema', shapeOf(path)));
        expect(validate(JSON.parse(home.read(`state/${path}`))) || validate.errors, path).toBe(true);
      }
    },
  );

  test('a workspace’s settings are not copied into the records of a question', async () => {
    const app = { path: '../work', checks: ['npm test'], land: 'push', env: { MODE: 'night' } };
    const home = new Home({ loops: { workspaces: { app } } });
    const { id } = await home.json('run', QUESTION, '--workspace', 'app');
    expect(JSON.parse(home.read(`state/records/${id}/1.action.json`)).workspace).toEqual({
      name: 'app',
      path: home.workspace,
    });
  });
});
