/** A loop's page: its steps, answer, effect, evidence, receipts and chart. */
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NARROW, openDashboard, screenshots } from '../../support/dashboard.js';
import { FULL, Home, QUESTION, writeFiles } from '../../support/home.js';
import { executorNamed } from '../../support/open.js';
import { codeHome, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';
import { SEED } from '../../support/seed.js';
import { serve } from '../../support/server.js';
import { effectOn, stagedHome } from '../../support/stage-by-stage.js';
import { homeWithBot } from '../../support/telegram.js';

const LONG_NAME = 'look-at-the-front-page-of-the-site-before-anything-is-changed';

const region = (page, name) => page.getByRole('region', { name, exact: true });
const isWithinWidth = (page) => page.evaluate('document.documentElement.scrollWidth <= innerWidth');

async function runWorkflow(home, exitCode, steps) {
  home.write('flow.json', JSON.stringify({ steps }));
  return home.exits(exitCode, 'run', '--file', `${home.dir}/flow.json`);
}

/** In the page: for each edge as it is drawn, the rows of the boxes that it touches. */
function rowsTouchedByEdges() {
  const boxes = [...document.querySelectorAll('.graph a')].map((box) => box.getBoundingClientRect());
  return [...document.querySelectorAll('.graph path')].map((path) => {
    const origin = path.ownerSVGElement.getBoundingClientRect();
    const rows = new Set();
    for (let along = 0; along <= path.getTotalLength(); along += 2) {
      const { x, y } = path.getPointAtLength(along);
      const isNear = ({ left, top, bottom }) =>
        origin.x + x >= left - 4 && origin.y + y >= top && origin.y + y <= bottom;
      if (boxes.some(isNear)) rows.add(boxes.findIndex(isNear));
    }
    return [...rows].join(' ');
  });
}

sampledTest('a workflow links to its steps, and a note that is typed on its page reaches the failed one', async () => {
  const note = 'The word is fixed.';
  const site = await serve((_, response) => response.end('Hello'));
  const policies = { network: { allow_private: [site.address] } };
  const home = codeHome(`grep -q '${note}' && ${FIX_NOTE}`, { policies });
  const { id } = await runWorkflow(home, 1, [
    { id: 'ask', text: 'What is broken?' },
    { id: LONG_NAME, text: `Screenshot ${site.url}`, after: ['ask'] },
    { id: 'fix', text: 'fix it', after: ['ask', LONG_NAME] },
  ]);
  const { page } = await openDashboard(home, { hash: `#/loop/${id}` });
  await page.getByRole('link', { name: LONG_NAME }).first().waitFor();
  expect((await page.evaluate(rowsTouchedByEdges)).sort()).toEqual(['0 1', '0 2', '1 2']);
  await screenshots(page, 'loop-workflow');

  await page.getByLabel('A note for the next attempt').fill(note);
  await page.keyboard.press('Enter');
  await page.getByText('Retried.').waitFor();
  await home.drain();
  for (const [row, shown] of [
    ['blockquote'],
    ['.evidence img'],
    [`text=You added: ${note}`, 'text=red became green'],
  ].entries()) {
    await page.locator('.graph a').nth(row).press('Enter');
    for (const selector of [...shown, '.timeline li']) await page.locator(selector).first().waitFor();
    expect(await page.evaluate('scrollY')).toBe(0);
    await screenshots(page, `loop-step-${row}`);
    await page.getByRole('link', { name: 'Workflow flow' }).click();
  }
});

test.runIf(FULL)('on a phone, each edge among 50 random steps touches only its own two boxes', async () => {
  const picks = fc.sample(fc.array(fc.nat(), { maxLength: 2 }), { seed: SEED, numRuns: 50 });
  const nameOf = (index) => `${LONG_NAME.slice(0, index)}-${index}`;
  const rowsBefore = picks.map((own, index) => (index ? [...new Set(own.map((pick) => pick % index))] : []));
  const steps = rowsBefore.map((rows, index) => ({ id: nameOf(index), text: QUESTION, after: rows.map(nameOf) }));
  const home = new Home();
  const { id } = await runWorkflow(home, 0, steps);
  const { page } = await openDashboard(home, { hash: `#/loop/${id}`, viewport: NARROW });
  await page.locator('.graph path').first().waitFor({ state: 'attached' });
  const dependencies = rowsBefore.flatMap((rows, index) => rows.map((row) => `${row} ${index}`));
  await expect.poll(async () => (await page.evaluate(rowsTouchedByEdges)).sort()).toEqual(dependencies.sort());
  expect(await page.locator('.graph b').allInnerTexts()).toEqual(steps.map((step) => step.id));
  expect(await isWithinWidth(page)).toBe(true);
  await screenshots(page, 'loop-50-steps');
});

test('a message is shown whole with its files, none of which runs, and then its receipt', async () => {
  const { home } = await homeWithBot();
  const script = '<script>document.title = "ran"</script>';
  const files = {
    'page.html': `${script} later-0123456789`,
    'drawing.svg': `<svg xmlns="http://www.w3.org/2000/svg">${script}</svg>`,
    'posing.png': script,
    'fix.patch': '--- a/x\n+++ b/x\n',
    'data.bin': Buffer.from([0, 255, 200, 1]),
  };
  writeFiles(home.workspace, files);
  const text = `${script}\n${'A line.\n'.repeat(40)}The last line.`;
  const input = JSON.stringify({ to: 'team', text, files: Object.keys(files) });
  const { id } = await home.exits(3, 'run', 'Send them.', '--executor', 'messaging', '--input', input);
  const { page, api } = await openDashboard(home, { hash: `#/loop/${id}`, viewport: NARROW });
  const standing = region(page, 'Where it stands');
  expect(await standing.locator('.loop-effect').innerText()).toContain(`Send to team (chat -100`);
  expect(await standing.locator('.loop-effect').innerText()).toContain(text);

  const env = home.read('.env');
  home.write('.env', `${env}NEW_TOKEN=later-0123456789\n`);
  const row = (name) => standing.getByRole('listitem').filter({ hasText: name });
  const download = async (name) => {
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      row(name).getByText('Download', { exact: true }).click(),
    ]);
    expect(saved.suggestedFilename()).toBe(name);
    return readFileSync(await saved.path());
  };
  expect(await download('data.bin')).toEqual(files['data.bin']);
  await expect
    .poll(async () => String(await download('page.html')), { timeout: 30_000, interval: 500 })
    .toBe(`${script} [redacted NEW_TOKEN]`);
  for (const name of ['page.html', 'drawing.svg']) {
    await row(name).locator('summary').press('Enter');
    expect(await row(name).locator('pre').innerText()).toContain(script);
  }
  await row('posing.png').getByText('neither text nor a picture').waitFor();
  expect([await page.title(), await isWithinWidth(page)]).toEqual([expect.not.stringContaining('ran'), true]);
  expect((await api(`loops/${id}/evidence/${'0'.repeat(64)}`)).status).toBe(404);
  expect((await api(`loops/${id}/runs/1/transcript?from=-1`)).json.error.message).toContain('whole number');
  await screenshots(page, 'loop-message');

  home.write('.env', env);
  await page.getByRole('button', { name: 'Approve' }).press('Enter');
  await region(page, 'Approvals and receipts')
    .getByText(/Approved by .*dashboard/)
    .waitFor();
  await home.drain();
  await page.getByText('Delivered: part 6 of 6').waitFor();
  rmSync(join(home.state, 'artifacts'), { recursive: true });
  await page.getByText('No longer kept: 5 files.').waitFor();
  expect(await page.getByRole('button', { name: /^Download/ }).count()).toBe(0);
  await screenshots(page, 'loop-delivered');

  await page.evaluate("location.hash = '#/loop/zzzzzzzzzzzz'");
  await page.getByRole('alert').waitFor();
  expect(await page.getByText('Send them.').count()).toBe(0);
});

sampledTest('every file that an approval covers is listed, but for the one that the review shows', async () => {
  const patchFor = (path) => `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-old\n+new\n`;
  const executor = executorNamed('patcher', {
    needs: ['artifacts'],
    async execute(_, { artifacts }) {
      const evidence = [
        await artifacts.save('change.patch', patchFor('reviewed.txt')),
        await artifacts.save('extra.patch', patchFor('other.txt')),
        await artifacts.save('copy.txt', patchFor('reviewed.txt')),
      ];
      return { kind: 'produced', summary: 'Made.', output: {}, evidence };
    },
    effect: effectOn([], {
      async describe(_, { evidence: [change, extra, attachment] }) {
        const parts = [{ files: [extra, change] }];
        return { says: 'Send all three.', binds: {}, parts, approval: 'required', attachment };
      },
    }),
  });
  const home = await stagedHome({ executors: [executor] });
  const id = await home.add({ executor: 'patcher' });
  await home.drain();
  const { page } = await openDashboard(home.files, { hash: `#/loop/${id}` });
  await page.locator('.review-file', { hasText: 'reviewed.txt' }).waitFor();
  const rows = await region(page, 'Where it stands').locator('.evidence summary').allInnerTexts();
  expect(rows.map((row) => row.split(' ')[0]).sort()).toEqual(['copy.txt', 'extra.patch']);
});

sampledTest('invisible characters are revealed in the input, in a file and its name, and in a check', async () => {
  const executor = executorNamed('sender', {
    needs: ['artifacts'],
    async execute(_, { artifacts }) {
      const attachment = await artifacts.save('note\u200b.txt', 'Pay\u202e 10');
      return { kind: 'produced', summary: 'Made.', output: {}, evidence: [attachment] };
    },
    verify: async () => [{ name: 'rule', outcome: 'review', detail: 'It runs\u2060 `make\u200b`.' }],
    effect: effectOn([], {
      async describe(_, { evidence: [attachment] }) {
        return { says: 'Send it.', binds: {}, parts: [{}], approval: 'required', attachment };
      },
    }),
  });
  const home = await stagedHome({ executors: [executor] });
  const id = await home.add({ executor: 'sender', input: { to: 'team\u{e0041}' } });
  await home.drain();
  const { page } = await openDashboard(home.files, { hash: `#/loop/${id}` });
  await region(page, 'Request').getByText('Input').click();
  expect(await region(page, 'Request').locator('pre').textContent()).toContain('"teamU+E0041"');
  const file = region(page, 'Where it stands').getByRole('listitem');
  await file.locator('summary').click();
  expect(await file.locator('summary').textContent()).toContain('noteU+200B.txt');
  expect(await file.locator('pre').textContent()).toBe('PayU+202E 10');
  expect(await region(page, 'Held because').textContent()).toContain('It runsU+2060 makeU+200B.');
});

test.runIf(FULL)(
  'a form shows its fields and its picture before the submit, and the page that follows after',
  async () => {
    const form =
      '<form method="post" action="/order"><input name="item" id="item"><button id="go">Order</button></form>';
    const site = await serve((request, response) => {
      response.writeHead(200, { 'content-type': 'text/html' }).end(request.method === 'POST' ? 'Thanks!' : form);
    });
    const home = new Home({ policies: { network: { allow_private: [site.address] } } });
    const steps = [{ type: { selector: '#item', text: 'kettle' } }, { click: '#go' }];
    const input = JSON.stringify({ url: site.url, steps });
    const { id } = await home.exits(3, 'run', 'Order it.', '--executor', 'browser', '--input', input);
    const { page } = await openDashboard(home, { hash: `#/loop/${id}` });
    await region(page, 'Where it stands').getByText('item=kettle').waitFor();
    await region(page, 'Where it stands').locator('img').waitFor();
    await home.json('approve', id);
    await home.drain();
    const picture = page.getByAltText('after-the-submit.png');
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  },
);

test.runIf(FULL)('a minimizing run has its chart, and the same numbers in a table and in show', async () => {
  const sizes = ['80', '95', 'broken', '62', '70'];
  // The brief lists what each earlier run said.
  const script = `set -- ${sizes.join(' ')}; shift $(grep -c '^- Run [0-9]'); echo \${1:-99} > size.txt; echo "Tried $1."`;
  const home = codeHome(script, {
    project: { 'size.txt': '100\n' },
    workspace: { checks: ['grep -q "[0-9]" size.txt'] },
    policies: { retries: { max_attempts: 3, backoff: '0s' } },
  });
  const { id } = await home.fix('--minimize', 'cat size.txt');
  const { measurements } = await home.show(id);
  expect(measurements.baseline).toBe(100);
  expect(measurements.steps.slice(0, 5).map(({ value, best, kept }) => [value, best, kept])).toEqual([
    [80, 80, true],
    [95, 80, false],
    [null, 80, false],
    [62, 62, true],
    [70, 62, false],
  ]);
  expect((await home.loop('show', id)).stdout).toMatch(/base +100\n +1 +80 +80 +kept\n +2 +95 +80 +discarded/);

  const { page } = await openDashboard(home, { hash: `#/loop/${id}` });
  const chart = page.getByRole('img', { name: /^From 100 to 62, with 2 of/ });
  await chart.waitFor();
  const heightsOf = (kind) => chart.locator(kind).evaluateAll((marks) => marks.map(({ cy }) => cy.baseVal.value));
  const [[base], [first, best], [worse]] = await Promise.all(['.base', '.kept', '.discarded'].map(heightsOf));
  expect([first, worse].map((y) => Math.round(100 - (38 * (y - base)) / (best - base)))).toEqual([80, 95]);
  const rows = await page.getByRole('table', { name: 'Measured steps' }).locator('tbody tr').allInnerTexts();
  expect(rows.slice(1, 4).map((row) => row.split(/\s+/, 4).join(' '))).toEqual([
    '1 80 80 Kept',
    '2 95 80 Discarded.',
    '3 – 80 Discarded.',
  ]);
  await region(page, 'Evidence').getByText('Action 3').click();
  await region(page, 'Evidence').getByText('It was not measured, because the checks fail.').waitFor();
  await screenshots(page, 'loop-minimize');
});
