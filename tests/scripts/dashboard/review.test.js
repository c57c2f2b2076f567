/** Reviewing a change in Chromium, with real git, the sandbox and the built command. */
import { rmSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agentHome, runsOnce } from '../../support/coding-agents.js';
import { NARROW, openDashboard, overflows, screenshots } from '../../support/dashboard.js';
import { onGitHub } from '../../support/github.js';
import { FULL, git, until } from '../../support/home.js';
import { checklistOf, partsHome } from '../../support/parts.js';
import { codeHome, FIX_NOTE } from '../../support/projects.js';
import { pushTo, watchedPull } from '../../support/rounds.js';
import { sampledTest } from '../../support/sampling.js';
import { appends, FIX_SUM, reports, testOf, verdictHome } from '../../support/verdicts.js';

const MERGE = { land: 'merge', target: 'main' };

const openReview = (home, { id }, options) => openDashboard(home, { hash: `#/loop/${id}`, ...options });
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const fileNamed = (page, path) => page.locator('.review-file', { has: page.locator(`summary b:text-is("${path}")`) });
const textsOf = (locator) => locator.allTextContents();

async function comment(page, path, line, text) {
  await button(fileNamed(page, path), `Comment on ${line}`).press('Enter');
  await page.locator('textarea:focus').fill(text);
}

async function decide(page, name) {
  await button(page, name).press('Enter');
  await button(page, name).waitFor({ state: 'detached' });
}

test('a data file of 5,200 lines hides no code, and every line of it can be opened', async () => {
  const script = `seq -f 'row %g' 5200 > a-data.csv; ${FIX_NOTE}; sed -i 1d query.sql; printf '++i;\\342\\200\\256\\r\\n' > z.js`;
  const home = codeHome(script, {
    project: { 'note.txt': 'broken\n', 'query.sql': '-- a comment\nselect 1;\n' },
    workspace: { ...MERGE, checks: ['seq 3000; grep -q fixed note.txt'] },
  });
  const loop = await home.fix();
  expect(loop.effect).toMatch(/only the start.*a-data.csv \(added, \+5200 −0\).*query.sql \(\+0 −1\)\nz.js/s);
  const { page } = await openReview(home, loop);
  await fileNamed(page, 'z.js').locator('.diff-add').waitFor();
  expect(await textsOf(page.getByRole('list', { name: 'Files' }).getByRole('listitem'))).toEqual([
    'a-data.csvnew+5,200 −0',
    'note.txt+1 −1',
    'query.sql+0 −1',
    'z.jsnewinvisible characters+1 −0',
  ]);
  expect(await textsOf(page.locator('.diff-remove code'))).toEqual(['broken', '-- a comment']);
  expect(await textsOf(page.locator('.diff-add code'))).toEqual(['fixed', '++i;U+202ECR']);
  await screenshots(page, 'review-folded');

  await region(page, 'Checks').getByText('Output').click();
  const printed = await region(page, 'Checks').locator('pre').textContent();
  expect(printed.trim().split('\n')).toHaveLength(3000);

  // Finding by role or by text is slow among so many rows.
  await page.getByText('Open it to see its 5,200 lines.').click();
  await page.waitForFunction(() => document.querySelectorAll('#file-0-0 .diff-add').length === 5200);
  const row = await page.locator('#file-0-0 .diff-add').nth(3999).elementHandle();
  expect(await row.textContent()).toBe('4000row 4000');

  // A live update leaves the page where it is.
  await row.evaluate((line) => line.scrollIntoView({ block: 'center' }));
  await home.json('approve', loop.id);
  await home.drain();
  await page.locator('[aria-label="Where it landed"]').waitFor();
  const isInSight = (line) => {
    const { top } = line.getBoundingClientRect();
    return top > 0 && top < window.innerHeight;
  };
  expect(await row.evaluate(isInSight)).toBe(true);
});

sampledTest('Approve is withheld while the change loads, and if its patch is cut or lost', async () => {
  const home = codeHome(FIX_NOTE, { workspace: MERGE });
  const loop = await home.fix();
  const { page, api, visit } = await openDashboard(home, { hash: '#/loops' });
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/review', (route) => released.then(() => route.continue()));
  await visit(`#/loop/${loop.id}`);
  await page.getByText('The change is loading.').waitFor();
  expect(await button(page, 'Approve').count()).toBe(0);
  release();
  await button(page, 'Approve').waitFor();

  truncateSync(loop.evidence[0].path, 40);
  await page.reload();
  await page.getByRole('alert').getByText('has been cut to 40 of its').waitFor();
  expect(await button(page, 'Approve').count()).toBe(0);
  await screenshots(page, 'review-cut');
  expect((await api(`approve/${loop.approval.id}`, {})).json.error.code).toBe('change_unseen');

  rmSync(loop.evidence[0].path);
  const { stdout } = await home.loop('show', loop.id, '--diff');
  const [, folder, ...args] = /`git -C (\S+) (diff) (--text) (\w+) (\w+)`/.exec(stdout);
  expect(git(folder, ...args)).toContain('+fixed');
  expect((await home.error(1, 'approve', loop.id)).hint).toContain(`loop approve ${loop.approval.id} --seen`);
  expect((await home.json('approve', loop.id, '--seen')).approval.state).toBe('granted');
});

sampledTest('a hold stands at its line, and each objection has its ruling, its test and its output', async () => {
  const objections = [
    { claim: 'twice(-1) is no longer -2', command: 'node test/negative.test.js' },
    { claim: 'sum(0, 0) is wrong', command: 'echo all is well' },
  ];
  const challenger =
    appends('test/negative.test.js', testOf('negative', 'm.twice(-1) === -2')) + reports({ objections });
  const author = `[ -f guarded ] && exit; ${FIX_SUM}; sed -i 's/a \\* 2/Math.abs(a) * 2/' src/sum.js; echo x > guarded
${appends('src/sum.js', '\nexports.mode = process.env.JEST_WORKER_ID;')}`;
  const home = verdictHome(author, {
    challenger,
    workspace: { protect: ['guarded'] },
    policies: { retries: { max_attempts: 1 } },
  });
  const { page } = await openReview(home, await home.work('fix sum'));
  const places = region(page, 'Held because').getByRole('button');
  await places.first().click();
  expect(await textsOf(places)).toEqual(['src/sum.js:4', 'guarded']);
  const mark = page.locator('.review-mark:focus');
  expect(await mark.textContent()).toContain('asks whether it is being tested');
  expect(await mark.evaluate((note) => note.parentNode.previousSibling.textContent)).toBe(
    '4exports.mode = process.env.JEST_WORKER_ID;',
  );
  expect(await fileNamed(page, 'guarded').locator('.review-mark').textContent()).toContain('protected guarded');

  const objected = region(page, 'The challenger’s objections');
  expect(await textsOf(objected.locator('.badge'))).toEqual(['stands', 'does not stand']);
  for (const summary of await objected.locator('summary').all()) await summary.click();
  for (const text of ['$ node test/negative.test.js', 'm.twice(-1) === -2', 'AssertionError', /^all is well/])
    await objected.locator('pre', { hasText: text }).first().waitFor();
  await screenshots(page, 'review-held');
});

sampledTest('comments outlast a reload, and reach the real agent whole; its new change is announced', async () => {
  const mend = runsOnce('claude', `${FIX_NOTE}; echo more >> other.txt`);
  const { home, server } = await agentHome('claude', mend, {
    workspace: MERGE,
    policies: { limits: { brief_tokens: 500 } },
  });
  const loop = await home.fix();
  const { page } = await openReview(home, loop, { viewport: NARROW });
  const long = `Say "repaired".\n${'Give the reason too. '.repeat(400)}The end.`;
  await comment(page, 'other.txt', 'line 1', 'Never mind.');
  await button(page, 'Delete').click();
  await comment(page, 'note.txt', 'old line 1', 'Why is it gone?');
  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.locator('textarea:focus').fill('Half a thought');
  await screenshots(page, 'review-comments');
  await page.reload();
  expect(await page.locator('textarea').inputValue()).toBe('Half a thought');
  await page.locator('textarea').fill(long);
  await button(page, 'Edit').click();
  await page.locator('textarea:focus').fill('Keep this line.');
  await decide(page, 'Reject');

  const asked = server.requests.length;
  await home.drain();
  const request = JSON.stringify(
    server.requests
      .slice(asked)
      .map(({ body }) => String(body))
      .map((body) => body && JSON.parse(body).messages),
  );
  const notes = [
    'On note.txt, the old line 1, which attempt 1 removes:\n  > broken\n  Keep this line.',
    `On note.txt, line 1 as of attempt 1:\n  > fixed\n  ${long.replace('\n', '\n  ')}`,
  ];
  for (const note of notes) expect(request).toContain(JSON.stringify(note).slice(1, -1));
  expect(request).not.toContain('Never mind');

  await page.getByText('Approve and Reject are withheld until you have the new change on screen.').waitFor();
  expect(await textsOf(fileNamed(page, 'other.txt').locator('.diff-add code'))).toEqual(['more']);
  await screenshots(page, 'review-replaced');
  await button(page, 'Show the new change').click();
  await fileNamed(page, 'other.txt').locator('.diff-add').nth(1).waitFor();
  expect(await page.locator('.review-comment').count()).toBe(0);
  await decide(page, 'Approve');
  await home.drain();
  expect(home.repo('show', 'main:other.txt')).toBe('one\nmore\nmore');
});

test.runIf(FULL)('a stack is shown commit by commit, and each comment reaches its own item', async () => {
  const meetsComments = `case "$brief" in *'From the owner'*)
  printf '%s' "$brief" | grep -o 'Say [a-z]*' | sort -u > heard-$(printf '%s' "$brief" | grep -o 'On part[0-9]' | tr -dc 0-9).md; exit;;
esac
[ $n = 2 ] && echo x >> guarded`;
  const home = partsHome(meetsComments, { workspace: { ...MERGE, require: 'unproven' } });
  const id = await home.enqueueBacklog(checklistOf(1, 2, 3));
  await home.drain();
  const { page } = await openReview(home, { id });
  await region(page, 'Commit 3 of 3').waitFor();
  expect((await home.show(id)).summary).toContain('These commits are for main:');
  expect(await textsOf(page.getByRole('list', { name: 'Commits' }).locator('li > :not(.diff-counts)'))).toEqual([
    'add part 1',
    'tested',
    'add part 2',
    'held, tested',
    'add part 3',
    'tested',
  ]);
  const second = region(page, 'Commit 2 of 3');
  expect(await textsOf(second.locator('.review-file summary > b'))).toEqual(['guarded', 'part2.js', 'part2.test.js']);
  await second.getByText('Output').click();
  await second.locator('pre', { hasText: 'Subtest: part2.test.js' }).waitFor();
  await comment(page, 'part1.js', 'line 1', 'Say one');
  await comment(page, 'part2.js', 'line 1', 'Say two');
  await comment(page, 'part3.js', 'line 1', 'Say three');
  await screenshots(page, 'review-stack');
  await button(page, 'All as one').click();
  const figures = (await page.getByText('7 files').textContent()).match(/\d+/g);
  expect((await home.loop('report')).stdout).toMatch(new RegExp(figures.join('\\D+')));
  await decide(page, 'Reject');
  await home.drain();

  // The first item was on the backlog's branch already, so a fourth mends it.
  await button(page, 'Show the new change').click();
  await region(page, 'Commit 4 of 4').waitFor();
  await decide(page, 'Approve');
  await home.drain();
  expect([1, 2, 3].map((n) => home.repo('show', `main:heard-${n}.md`))).toEqual(['Say one', 'Say two', 'Say three']);
  expect((await home.show(id)).status).toBe('done');
  await home.expectSound();
});

sampledTest('a push names its remote, and is made when it is approved', async () => {
  const home = codeHome(FIX_NOTE, { workspace: { land: 'push', target: 'main' } });
  const github = await onGitHub(home);
  const { page } = await openReview(home, await home.fix());
  await region(page, 'Where it lands')
    .getByText(/^Push to main at git@.*acme\/app/)
    .waitFor();
  await decide(page, 'Approve');
  await home.drain();
  expect(git(github.remote, 'show', 'main:note.txt')).toBe('fixed');
});

test('a pull request is opened with the very title and text that were shown', async () => {
  const workspace = { land: 'pull-request', target: 'main', protect: ['note.txt'] };
  const home = codeHome(
    `${FIX_NOTE}\n${reports({ outcome: 'finished', title: 'Mend the note', summary: 'It said <b>broken</b>.' })}`,
    { workspace },
  );
  const github = await onGitHub(home);
  const { page } = await openReview(home, await home.fix());
  const landing = region(page, 'Where it lands');
  await landing.getByText('open a pull request against main').waitFor();
  const pull = region(page, 'The pull request');
  expect(await textsOf(pull.locator('.markdown strong'))).toContain('reviewed');
  await pull.getByText('Its exact text').click();
  const shown = {
    title: await pull.locator('h3').textContent(),
    body: await pull.locator('details pre').textContent(),
  };
  await screenshots(page, 'review-pull-request');
  await decide(page, 'Approve');
  await home.drain();
  expect(shown.title).toBe('Mend the note');
  expect(github.pulls).toMatchObject([shown]);
});

sampledTest('while the next attempt prints, the diff keeps its place, and a slow click on a file lands', async () => {
  const printsIfRejected = `if grep -q Again; then while :; do date +%N; sleep 0.1; done; fi`;
  const home = codeHome(`${printsIfRejected}\n${FIX_NOTE}; seq -f 'row %g' 400 > rows.txt`, { workspace: MERGE });
  const loop = await home.fix();
  const { page } = await openReview(home, loop);
  await page.getByLabel('With a reason').fill('Again');
  await decide(page, 'Reject');
  const cycle = home.loop('cycle');
  await until(async () => (await home.show(loop.id)).status === 'running', 300);
  await page.getByText('This is earlier work').waitFor();
  const afterUpdates = async () => {
    for (let count = 0; count < 3; count++) await page.waitForResponse('**/api/**');
  };
  await afterUpdates();

  await button(page.getByRole('list', { name: 'Files' }), 'rows.txt').hover();
  await page.mouse.down();
  await afterUpdates();
  await page.mouse.up();
  expect(await page.locator('summary:focus b').textContent()).toBe('rows.txt');
  const row = await page.getByText('row 300', { exact: true }).elementHandle();
  await row.evaluate((line) => line.scrollIntoView({ block: 'center' }));
  await afterUpdates();
  const before = await row.boundingBox();
  await afterUpdates();
  expect([before.y > 0, await row.boundingBox()]).toEqual([true, before]);
  await home.json('cancel', loop.id);
  await cycle;
});

test.runIf(FULL)('a merge into a pull request shows the agent’s own part, and all of it on demand', async () => {
  const script = `if grep -q 'files that conflict'; then echo 'fixed and tidy' > note.txt; else ${FIX_NOTE}; fi`;
  const { home, github, look } = await watchedPull({ script });
  pushTo(home, github.remote, 'main', { 'note.txt': 'tidy\n', 'new.txt': 'new\n' });
  const [round] = await look();
  const { page } = await openReview(home, round);
  await page.getByText('where it differs from the merge that git makes by itself').waitFor();
  const names = page.locator('.review-file summary > b');
  expect(await textsOf(names)).toEqual(['note.txt']);
  await button(page, 'All as one').click();
  await page.getByText('2 files').first().waitFor();
  expect(await textsOf(names)).toEqual(['new.txt', 'note.txt']);
  await button(page, 'Approve').waitFor();
});

sampledTest('a large binary file that could be code withholds Approve, and a picture does not', async () => {
  const pad = `seq -f '// pad %g' 20000`;
  const script = `grep -q Again && rm -f tool.js || { printf '// \\000\\351\\nUNSEEN()\\n'; ${pad}; } > tool.js
${FIX_NOTE}; { printf '\\211PNG\\000'; ${pad}; } > 'a logo.png'`;
  const home = codeHome(script, { workspace: MERGE });
  const loop = await home.fix();
  const { page } = await openReview(home, loop);
  const alert = await page.getByRole('alert').filter({ hasText: 'could hold code: tool.js.' }).textContent();
  expect(await button(page, 'Approve').count()).toBe(0);
  const [, folder, ...args] = /git -C (\S+) (diff) (--text) (\w+) (\w+)/.exec(alert);
  expect(git(folder, ...args)).toContain('+UNSEEN()');
  await screenshots(page, 'review-binary');

  // A comment on this attempt cannot reject the next, until that is on screen.
  await comment(page, 'note.txt', 'line 1', 'Say more.');
  await home.json('reject', loop.id, 'Again');
  await home.drain();
  await page.getByText('Approve and Reject are withheld').waitFor();
  expect(await button(page, 'Reject').count()).toBe(0);
  await button(page, 'Show the new change').click();
  await button(page, 'Approve').waitFor();
  await fileNamed(page, 'a logo.png').getByText('the browser cannot draw it').waitFor();
  await fileNamed(page, 'a logo.png').getByText('Its bytes').click();
  expect(await fileNamed(page, 'a logo.png').getByText('are not shown').textContent()).toMatch(
    /Its bytes are not shown. It has 249 kB. .*git show \w{12}:'a logo.png' > FILE/,
  );
  await decide(page, 'Reject');
  expect((await home.show(loop.id)).notes.at(-1)).toContain('line 1 as of attempt 1:');
});

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const numbered = (count) => Array.from({ length: count }, (_, index) => `row ${index + 1}\n`).join('');

sampledTest('a review says each thing once, draws pictures, opens hidden lines, and outlasts a restart', async () => {
  const script = `${FIX_NOTE}; sed -i '5s/$/!/;90s/$/!/;90a more' rows.txt; mv old.txt renamed.txt
echo ${PIXEL} | base64 -d > logo.png
${reports({ outcome: 'finished', title: 'Mend the note', summary: '## Summary\n- It is **mended** now.' })}`;
  const project = { 'note.txt': 'broken\n', 'rows.txt': numbered(100), 'old.txt': 'a\nb\nc\n' };
  const home = codeHome(script, { project, workspace: MERGE });
  const loop = await home.fix();
  expect(loop.summary).toMatch(/^Commit \w{10}, for main, changes /);
  const { page, api, stop } = await openReview(home, loop, { viewport: NARROW });
  await fileNamed(page, 'logo.png').getByText('After · 1 × 1 px · 70 ').waitFor();
  const words = await page.locator('main').innerText();
  expect(words.match(/The agent says|It is mended now|loop approve|\*\*/g)).toEqual([
    'The agent says',
    'It is mended now',
  ]);
  expect(words).toContain('4 files +4 −3');
  expect((await home.loop('report')).stdout).toMatch(/4 files\D+4\D+3/);
  await screenshots(page, 'review-whole');

  const rows = fileNamed(page, 'rows.txt');
  await button(rows, '↑ Previous 20 lines').click();
  await button(rows, 'Show 58 hidden lines').click();
  await button(rows, 'Show 1 hidden line').click();
  await rows.getByText('row 1', { exact: true }).waitFor();
  await button(rows, '↓ Next 20 lines').click();
  await rows.getByText('row 100', { exact: true }).waitFor();
  const oldSide = await textsOf(rows.locator('.diff-same code, .diff-remove code'));
  expect(`${oldSide.join('\n')}\n`).toBe(numbered(100));
  expect(await textsOf(rows.locator('.diff-row').last().locator('.diff-numbers > span'))).toEqual(['100', '101']);
  expect(await overflows(page)).toBe(false);
  const blobs = `loops/${loop.id}/review/1/blobs`;
  expect((await api(`${blobs}/${home.repo('rev-parse', 'main')}`)).json.error.message).toContain('No copy');

  await comment(page, 'note.txt', 'line 1', 'Say more.');
  await until(async () => (await api(`loops/${loop.id}/drafts`)).json[0]?.text === 'Say more.');
  await page.close();
  await stop();
  const { page: reopened } = await openReview(home, loop);
  expect(await reopened.locator('textarea').inputValue()).toBe('Say more.');
  rmSync(`${home.repo('rev-parse', '--absolute-git-dir')}/objects`, { recursive: true });
  await button(reopened, 'Show 1 hidden line').click();
  await reopened.locator('#file-0-3').getByText('whose commits may be gone').waitFor();
});
