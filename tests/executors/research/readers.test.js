import { expect, test } from 'vitest';
import { sampleBytes } from '../../support/documents.js';
import { Home, writeFiles } from '../../support/home.js';

test('the built command loads every reader’s library, and quotes an email’s attachment', async () => {
  const names = ['lease.eml', 'handbook.docx', 'handbook.pdf', 'plan.pptx', 'plan.odp', 'costs.csv', 'analysis.ipynb'];
  const home = new Home();
  writeFiles(home.workspace, Object.fromEntries(names.map((name) => [name, sampleBytes(name)])));
  const { output } = await home.json('run', 'What was paid in cash?');
  expect(output.citations[0]).toMatchObject({ source: 'lease.eml', quote: expect.stringContaining('€40.00') });
  expect(output.answer).not.toMatch(/damaged|not installed/);
});
