import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createForge } from '../../../agents/capabilities/forge.ts';
import { ExecutorTable } from '../../../agents/policy/executor-table.ts';
import { readInput } from '../../../agents/policy/routing.ts';
import { executorByWording } from '../../../agents/policy/wording.ts';
import { readIssues } from '../../../executors/code/background.ts';
import { findIssuesToClose } from '../../../executors/code/messages/issues.ts';
import { accessTo } from '../../../executors/code/rounds/access.ts';
import { findFailedRuns } from '../../../executors/code/rounds/ci.ts';
import { asksForSomething } from '../../../executors/code/rounds/comments.ts';
import { decide, givesWay } from '../../../executors/code/rounds/deciding.ts';
import { excerptOfLog } from '../../../executors/code/rounds/logs.ts';
import { roundNeedsProof } from '../../../executors/code/rounds/proof.ts';
import { causesOf, otherPullIn, ownWorkIn } from '../../../executors/code/rounds/requests.ts';
import { describeComments } from '../../../executors/code/rounds/review-text.ts';
import { watch } from '../../../executors/code/rounds/watch.ts';
import { EXECUTORS } from '../../../executors/index.ts';
import { addressBeside } from '../../../executors/shared/remotes.ts';
import { referenceIn } from '../../../executors/shared/tracker.ts';
import { SEED } from '../../support/seed.js';

const executors = new ExecutorTable(EXECUTORS);
const inputOf = (text) => readInput(executors.get('code'), text);
const causesIn = (text) => Object.keys(causesOf(text)).filter((cause) => causesOf(text)[cause]);
const PULL = 'https://github.com/acme/app/pull/7';
const RUN = 'https://github.com/acme/app/actions/runs/12345678901';

describe('requests', () => {
  test.each([
    ['Address the review on PR #7', ['review']],
    ['Could you please respond to Maya’s comments on pr 7?', ['review']],
    ['apply the review suggestions from PR#7, but keep the API', ['review']],
    ['fix the CI on pull request 7', ['ci']],
    ['Fix the failing tests in my PR #7', ['ci']],
    ['address the review and the CI failures on PR #7', ['review', 'ci']],
    ['Address the review on PR #7 and fix the CI', ['review', 'ci']],
    ['address PR #7', ['review', 'ci']],
    [`fix ${PULL}`, ['review', 'ci']],
    [`resolve the merge conflicts on <${PULL}>`, ['base']],
    ['handle the feedback on PR acme/app#7', ['review']],
    ['merge main into PR #7', ['base']],
    ['Merge the base into pull request #7', ['base']],
  ])('"%s" is a round for %s', (text, causes) => {
    expect([executorByWording(executors, text), inputOf(text).pull.number, causesIn(text)]).toEqual([
      'code',
      7,
      causes,
    ]);
  });

  test.each([
    ['review PR #42', 'dispatch'],
    [`review ${PULL}`, 'dispatch'],
    ['fix #7', 'code'],
    ['fix the crash from PR #7', 'code'],
    ['fix the tests as in PR #7', 'code'],
    ['revert PR #7', 'code'],
    ['apply PR #7 to the release branch', 'code'],
    ['implement PR #7 differently on main', 'code'],
    ['apply the suggestions from PR #7 to main', 'code'],
    ['fix the tests from PR #7 in a new pull request', 'code'],
    ['merge PR #7', 'code'],
    ['summarise the review on PR #7', 'research'],
    [`why did ${RUN} fail?`, 'research'],
  ])('"%s" names no pull request to add to, and goes to %s', (text, executor) => {
    expect([executorByWording(executors, text), inputOf(text).pull]).toEqual([executor, undefined]);
  });

  test.each([
    [RUN, {}],
    [`CI is unhappy: ${RUN}/attempts/2`, {}],
    [`fix ${RUN}/job/55?pr=7`, { job: 55 }],
  ])('"%s" names a run', (text, more) => {
    const run = { repository: 'acme/app', id: 12345678901, ...more };
    expect([executorByWording(executors, text), inputOf(text)]).toEqual(['code', { run }]);
  });

  test.each([
    ['Merge main into PR #7 and add a changelog entry', 'add a changelog entry'],
    ['Merge main into PR #7 and implement new tests', 'implement new tests'],
    ['Merge main into PR #7 and fix the code', 'fix the code'],
    ['resolve the conflicts on PR #7 with main', undefined],
    ['Fix PR #7: rename the file', 'rename the file'],
    ['Fix PR #7 in the main loop', 'in the main loop'],
    ['Address the review on PR #7\n\n- bump the version\n- 名前を変えて', 'bump the version; 名前を変えて'],
    [`fix ${RUN} and drop Node 18`, 'fix  and drop Node 18'],
    ['Could you please address the review on PR #7 and fix the CI? Thanks!', undefined],
    [`I’d like you to resolve the conflicts on <${PULL}/files#r1>.`, undefined],
    [`fix the failing tests in ${RUN}/job/55?pr=7`, undefined],
  ])('the own work in %j is %j', (text, ownWork) => {
    const { pull, run } = inputOf(text);
    expect([Boolean(pull ?? run), ownWorkIn(text)]).toEqual([true, ownWork]);
  });

  test.each([
    [undefined, false],
    ['rename the file', false],
    ['fix the crash', true],
  ])('whether a review with the own work %j needs proof is %s', (ownWork, isNeeded) => {
    expect(roundNeedsProof({ review: true, ownWork }, 'Fix PR #7', 'code', false)).toBe(isNeeded);
  });

  test.each([
    ['address review comments on PR #7 and PR #8', 8],
    ['address the reviews on PRs 7 and 8', 8],
    ['fix PR #7, #8', 8],
    ['fix PR #7\nfix https://github.com/acme/app/pull/8', 8],
    ['fix PR #7 and fix #8', undefined],
    [`fix PR #7 (${PULL})`, undefined],
  ])('the second pull request in %j is %s', (text, other) => {
    expect([inputOf(text).pull.number, otherPullIn(text, 7)]).toEqual([7, other]);
  });

  test.each([
    ['resolve #1 and #2', 2],
    ['Add a retry\n\nCloses #1', 1],
    [`fix ${Array.from({ length: 12 }, (_, index) => `#${index + 1}`).join(', ')}`, 10],
  ])('%j closes the %i issues that are read for it', async (text, count) => {
    const tools = { forge: { api: async () => ({ title: 'It leaks', body: 'x'.repeat(30_000) }) } };
    const action = { text, plan: {}, workspace: { path: '.', settings: {} } };
    const brief = await readIssues(action, tools, referenceIn(text));
    const read = brief.text.match(/(?<=^## Issue )#\d+/gm);
    expect([read.length, await findIssuesToClose(action, tools)]).toEqual([count, read]);
    expect([brief.text.length < 22_000, brief.text.includes('Not read: #11, #12')]).toEqual([true, count === 10]);
  });

  test('the first of a link and a mention is the one that is read', () => {
    const link = 'https://github.com/other/lib/issues/9';
    expect(referenceIn(`fix #5, as ${link} suggests`)).toEqual({ repository: undefined, number: '5' });
    expect(referenceIn(`do ${link}, which is like issue #5`)).toEqual({ repository: 'other/lib', number: '9' });
  });
});

const comment = (id, fields) => ({
  ...{ id, key: `${id}:0`, thread: id, body: `words of ${id}`, user: { login: 'maya' }, access: 'write' },
  ...fields,
});

describe('comments', () => {
  test.each([
    ['LGTM!', false],
    ['Looks good to me, thanks @me :shipit: 👍', false],
    ['+1', false],
    ['LGTM, but rename it', true],
    ['not good', true],
    ['名前を変えて', true],
  ])('whether "%s" asks for something is %s', (body, asks) => {
    expect(asksForSomething({ body })).toBe(asks);
  });

  test('a reply comes with its thread, less what a stranger wrote', () => {
    const all = [
      comment('a'),
      comment('b', { thread: 'a', access: 'none' }),
      comment('c', { thread: 'a' }),
      comment('d'),
    ];
    const text = describeComments([all[2]], all);
    expect(['a', 'b', 'c', 'd'].filter((id) => text.includes(`words of ${id}`))).toEqual(['a', 'c']);
    expect(text).toContain('left out');
  });
});

/** It has the replies whose keys are in the path, and nothing else. */
function githubWith(replies) {
  const find = async (_folder, path) => Object.entries(replies).find(([key]) => path.includes(key))?.[1] ?? 'absent';
  return { folder: '.', forge: { find } };
}

test.each([
  ['absent', 'MEMBER', 'unknown'],
  ['forbidden', 'COLLABORATOR', 'unknown'],
  ['absent', 'OWNER', 'write'],
  [{ permission: 'read' }, 'OWNER', 'none'],
])('if the permission is %j, the access of a %s is %s', async (permission, author_association, access) => {
  const accessOf = accessTo({ base: { repo: { full_name: 'acme/app' } } }, githubWith({ permission }));
  expect(await accessOf({ user: { login: 'maya' }, author_association })).toBe(access);
});

describe('failures', () => {
  const job = (id, name, conclusion) => ({ id, name, conclusion, status: 'completed' });
  const check = (suite, slug, ...rest) => ({ ...job(...rest), app: { slug }, check_suite: { id: suite } });
  async function failedIn(replies) {
    const { runs, gap } = await findFailedRuns('acme/app', 'h', githubWith(replies));
    return [runs.flatMap(({ jobs }) => jobs.map(({ id }) => id)), gap];
  }

  test('only the newest check of each app and name counts', async () => {
    const check_runs = [
      check(1, 'github-actions', 10, 'unit', 'failure'),
      check(1, 'github-actions', 11, 'lint', 'failure'),
      check(2, 'other', 12, 'unit', 'failure'),
      check(3, 'github-actions', 13, 'unit', 'success'),
    ];
    expect(await failedIn({ 'check-runs': { check_runs } })).toEqual([[11, 12], undefined]);
  });

  test('without check runs, the newest run of each workflow counts', async () => {
    const workflow_runs = [1, 2].map((id) => ({ id, workflow_id: 5, status: 'completed', conclusion: 'failure' }));
    const jobs = (id) => ({ jobs: [job(id, 'unit', 'failure'), job(id + 1, 'lint', 'success')] });
    const replies = { 'runs?head_sha=h': { workflow_runs }, '1/jobs': jobs(10), '2/jobs': jobs(20) };
    expect(await failedIn({ 'check-runs': 'forbidden', ...replies })).toEqual([[20], 'checks']);
    expect(await failedIn({})).toEqual([[], 'runs']);
  });
});

describe('logs', () => {
  test('the failure is kept, and the cleaning up after it is not', () => {
    const noise = (word) => Array(2000).fill(`2026-01-01T00:00:00.1234567Z ${word}`);
    const lines = [
      ...noise('ok'),
      'TypeError: early',
      ...noise('ok'),
      'last words',
      '##[error]exit 1',
      ...noise('cleanup'),
    ];
    const excerpt = excerptOfLog(lines.join('\r\n'), 2000);
    expect(excerpt).toMatch(/TypeError: early.*last words\n##\[error\]exit 1\n\[2000 of 6003 lines left out\]$/s);
    expect(excerpt).not.toMatch(/2026|cleanup/);
  });

  test('each line is either shown or counted, within about the room', () => {
    const plain = fc.integer({ min: 1, max: 700 }).map((length) => 'x'.repeat(length));
    const line = fc.oneof(plain, fc.constantFrom('FAIL x', '##[error]y'));
    const property = fc.property(fc.array(line, { minLength: 1, size: 'medium' }), (lines) => {
      const excerpt = excerptOfLog(lines.join('\n'), 1000);
      const counts = excerpt.split('\n').map((each) => Number(/^\[(\d+) of/.exec(each)?.[1] ?? 1));
      expect(counts.reduce((sum, count) => sum + count)).toBe(lines.length);
      expect(excerpt.length).toBeLessThan(2200);
    });
    fc.assert(property, { seed: SEED });
  });
});

describe('a watch', () => {
  const RECEIPT = { url: PULL, repository: 'acme/app', number: 7 };
  const QUIET = { url: PULL, head: 'h', comments: [], failedJobs: [], isBehind: false, gaps: [] };
  const begun = () => watch.afterReceipt(RECEIPT, undefined, false);
  const look = (detail, standing, open = []) =>
    decide({ detail, opener: { text: 'fix it', input: {} }, open, mostInARow: 2 }, { ...QUIET, ...standing });

  test('begins only with a pull request that the loop itself opened', () => {
    const receipts = [RECEIPT, { ...RECEIPT, found: true }, { ...RECEIPT, addressed: [] }];
    expect(receipts.map((receipt) => Boolean(watch.afterReceipt(receipt, undefined, false)))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('finds nothing to record in a new head or a stranger’s comment', () => {
    expect(look(begun(), { comments: [comment('a', { access: 'none' })] })).toEqual({});
  });

  test('leaves the comments that do not fit for the next round', () => {
    const comments = Array.from({ length: 30 }, (_, index) => comment(`c${index}`, { body: 'x'.repeat(5900) }));
    const { detail, request } = look(begun(), { comments });
    expect([request.input.pull.comments.length, detail.addressed.length]).toEqual([16, 16]);
  });

  test('has only its own waiting merge give way', () => {
    const merge = { isAutomatic: true, status: 'waiting', text: 'Merge the base into pull request #7' };
    const others = [
      { isAutomatic: false },
      { hasHadAgent: true },
      { status: 'running' },
      { text: 'Fix the CI on pull request #7' },
    ];
    expect([merge, ...others.map((other) => ({ ...merge, ...other }))].filter(givesWay)).toEqual([merge]);
  });

  const stoppedIn = (detail) => watch.stoppagesOf(detail, PULL).map(({ name }) => name);

  /** Looks once at each standing, and returns what was found. */
  function lookAtEach(standings) {
    let detail = begun();
    return standings.map((standing) => {
      const { detail: next = detail, request, alerts = [] } = look(detail, standing);
      detail = next;
      return { text: request?.text, again: look(detail, standing).request?.text, alerts, stopped: stoppedIn(detail) };
    });
  }

  test('with no word from a person, repeats no cause, keeps to its limit, and says so at most once', () => {
    const head = fc.constantFrom('h1', 'h2', 'h3');
    const standing = fc.record({
      head,
      failedJobs: fc.subarray([1, 2]),
      isBehind: fc.boolean(),
      gaps: fc.subarray(['checks', 'comparison']),
    });
    const property = fc.property(fc.array(standing, { size: 'medium' }), (standings) => {
      const found = lookAtEach(standings);
      const alerts = found.flatMap((each) => each.alerts);
      expect(alerts).toEqual([...new Set(alerts)]);
      for (const { text, again } of found.filter((each) => each.text)) {
        expect(again).not.toBe(text);
        expect(found.filter((other) => other.text === text).length).toBeLessThanOrEqual(2);
      }
    });
    fc.assert(property, { seed: SEED });
  });

  test('stops after three reviews that push nothing, until the head moves', () => {
    const edits = ['h', 'h', 'h', 'h', 'h', 'moved'].map((head, index) => ({
      head,
      comments: [comment('a', { key: `a:${index}` })],
    }));
    const found = lookAtEach([...edits.slice(0, 5), { head: 'moved' }, edits[5]]);
    expect(found.map(({ text }) => Boolean(text))).toEqual([true, true, true, false, false, false, true]);
    expect(found.map(({ stopped }) => stopped.join())).toEqual(['', '', '', 'review', 'review', '', '']);
  });

  test('goes on after a round by hand', () => {
    const stopped = look({ ...begun(), streak: { ci: 2, base: 0 } }, { failedJobs: [1] }).detail;
    const afterRound = (isAutomatic) => watch.afterReceipt({ ...RECEIPT, addressed: [] }, stopped, isAutomatic);
    expect([stoppedIn(afterRound(true)), stoppedIn(afterRound(false))]).toEqual([['ci'], []]);
    expect(look(afterRound(false), { failedJobs: [1] }).request.text).toBe('Fix the CI on pull request #7');
  });
});

test.each([
  ['git@github.com:acme/app.git', true, 'git@github.com:zed/app.git'],
  ['https://token@code.example.com/acme/app', true, 'https://token@code.example.com/zed/app.git'],
  ['ssh://git@gitlab.com:22/github/app.git', false, 'ssh://git@gitlab.com:22/zed/app.git'],
  ['../github/app.git', false, undefined],
])('whether %s may be on GitHub is %s, and a fork is beside it', (url, mayBe, fork) => {
  expect([createForge({ GH_HOST: 'code.example.com' }).mayHost(url), addressBeside(url, 'zed/app')]).toEqual([
    mayBe,
    fork,
  ]);
});
