/** The live transcript on a loop's page. */
import { expect, test } from 'vitest';
import { AGENTS, agentHome } from '../../support/coding-agents.js';
import { openDashboard, screenshots } from '../../support/dashboard.js';
import { FULL, until } from '../../support/home.js';
import { codeHome, FIX_NOTE } from '../../support/projects.js';
import { sampledTest } from '../../support/sampling.js';

const distanceFromEnd = (pane) => pane.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);
const expectAtEnd = (pane) => expect.poll(() => distanceFromEnd(pane), { timeout: 30_000 }).toBeLessThan(9);

sampledTest('while the real claude prints, scroll, selection, focus and a click on a link all survive', async () => {
  const { shell } = AGENTS.claude;
  const allowed = { turns: 6 };
  const { home } = await agentHome('claude', async ({ toolResults: turn }) => {
    await until(() => turn < allowed.turns);
    if (turn < 13) return shell(`seq 5; echo step-$((${turn} + 1))-ended; (exit ${turn === 1 ? 2 : 0})`);
    return turn === 13 ? shell(FIX_NOTE) : { text: 'Mended it.' };
  });
  home.write('flow.json', JSON.stringify({ steps: [{ id: 'fix', text: 'fix the bug' }] }));
  const parent = await home.enqueue('--file', `${home.dir}/flow.json`);
  const draining = home.start(['cycle', '--until-idle']);
  const { page } = await openDashboard(home, { hash: `#/loop/${parent}` });
  await page.locator('.graph a').press('Enter');
  const pane = page.getByRole('log');
  const printUpTo = async (turns) => {
    allowed.turns = turns;
    await pane.getByText(`step-${turns}-ended`).waitFor();
    await page.getByRole('row', { name: `Bash ${turns} 1` }).waitFor();
  };
  await printUpTo(7);
  await expectAtEnd(pane);
  await screenshots(page, 'loop-live');

  await pane.focus();
  await pane.evaluate((it) => it.scrollTo(0, 40));
  await pane.getByText('step-1-ended').selectText();
  const place = () =>
    pane.evaluate((it) => [it.scrollTop, scrollY, String(getSelection()), document.activeElement === it]);
  await pane.focus();
  const before = await place();
  expect(before.slice(2)).toEqual([expect.stringContaining('step-1-ended'), true]);
  await printUpTo(9);
  expect(await place()).toEqual(before);

  await page.getByRole('button', { name: 'Go to the end' }).press('Enter');
  await printUpTo(11);
  await expectAtEnd(pane);

  await page.getByRole('link', { name: 'Workflow flow' }).hover();
  await page.mouse.down();
  await printUpTo(13);
  await page.mouse.up();
  await page.getByRole('heading', { name: 'Workflow flow' }).waitFor();

  allowed.turns = Infinity;
  await draining;
  await page.goBack();
  await pane.getByText('Mended it.').waitFor();
  await expect
    .poll(() => page.locator('.run-figures').innerText(), { timeout: 30_000 })
    .toMatch(/Turns\s+15\s+Cost\s+\$0\.\d+\s+Tokens\s+1,500 in, 600 from the cache, 300 out/);
  await screenshots(page, 'loop-ended');
});

test.runIf(FULL)('20,000 entries are each fetched once, and a killed run is no longer said to be live', async () => {
  const home = codeHome('seq -f "line %g of the output" 20000; sleep 600');
  const id = await home.enqueue('fix the bug');
  const cycle = home.start(['cycle']);
  await until(async () => (await home.loop('top')).stdout.includes('line 20000'));
  const { page, visit } = await openDashboard(home);
  const answers = [];
  page.on('response', (response) => response.url().includes('/transcript') && answers.push(response));
  await visit(`#/loop/${id}`);
  await page.getByText('20,000 entries · Live').waitFor();
  const pane = page.getByRole('log');
  await expectAtEnd(pane);
  expect(await pane.locator('.transcript-entry').last().innerText()).toContain('line 20000 of');

  cycle.child.kill('SIGKILL');
  await page.getByText('20,000 entries', { exact: true }).waitFor();
  await page.locator('.run .interrupted').waitFor();
  await page.locator('h1 .interrupted').waitFor();
  expect(await page.locator('.run-figures').innerText()).toMatch(/Time\s+not known\s+Turns\s+not known/);
  const excerpts = await Promise.all(answers.map((response) => response.json()));
  expect(excerpts.flatMap(({ entries }) => entries)).toHaveLength(20_000);
  await screenshots(page, 'loop-killed');
});
