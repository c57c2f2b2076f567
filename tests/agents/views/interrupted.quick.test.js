import { expect, test } from 'vitest';
import { list, PLAIN, report, status, writeReport } from '../../../agents/api/views.ts';
import { describeLoop } from '../../../agents/chat/wording.ts';
import { renderLoop } from '../../../scripts/cli/render.ts';
import { renderStatus } from '../../../scripts/cli/render-status.ts';
import { renderTop } from '../../../scripts/cli/top.ts';
import { executorNamed } from '../../support/open.js';
import { stagedHome } from '../../support/stage-by-stage.js';

test('a loop whose process has gone reads as interrupted, and nowhere as running', async () => {
  const home = await stagedHome({ executors: [executorNamed('maker')] });
  const id = await home.add({ executor: 'maker' });
  await home.plan();
  const texts = () => [
    renderLoop(home.show(id)),
    renderStatus(status(home.runtime)),
    renderTop(status(home.runtime)),
    writeReport(report(home.runtime), PLAIN, true),
    describeLoop(list(home.runtime, false)[0]),
  ];
  for (const text of texts()) expect(text).toMatch(/running/);
  expect(status(home.runtime).running).toMatchObject([{ id, title: 'Do it.' }]);

  await home.killHolderOf(id);
  for (const text of texts()) {
    expect(text).toContain('interrupted');
    expect(text).not.toMatch(/running(?! it has gone)/i);
  }
  expect(status(home.runtime).running).toEqual([]);
  expect(home.show(id)).toMatchObject({ status: 'running', interrupted: true });
});
