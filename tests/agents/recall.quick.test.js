import { expect, test } from 'vitest';
import { relevantOutcomes } from '../../agents/briefs/recall.ts';
import { failed } from '../../executors/contract.ts';
import { executorNamed } from '../support/open.js';
import { HELD_OUT_REQUESTS, HISTORY, REQUESTS } from '../support/recall-set.js';
import { stagedHome } from '../support/stage-by-stage.js';

/** Its input says how the loop ends. Under the name of a built-in executor, it has that one's traits. */
const scripted = (name) =>
  executorNamed(name, {
    async execute({ input: { summary, status, nothing_new } }) {
      if (status === 'failed') return failed({ code: 'no_evidence', message: summary, retryable: false });
      return { kind: 'produced', summary, output: {}, evidence: [], nothing_new };
    },
  });

async function homeWith(history) {
  const home = await stagedHome({ executors: [scripted('research'), scripted('messaging')] });
  for (const [text, summary, { executor = 'research', ...ending } = {}] of history) {
    await home.add({ text, executor, input: { summary, ...ending } });
    await home.drain();
    home.pass(1000);
  }
  const { executors } = home.runtime.settings;
  const [{ workspace }] = home.store.closedLoops('');
  return (text) => relevantOutcomes(home.store, executors, { id: 'new', text, workspace, parent: null }, []);
}

function score(recall, requests) {
  const nameOf = (line) => Object.keys(HISTORY).find((name) => line.includes(`"${HISTORY[name][0]}"`));
  const found = { right: [], wrong: [], missed: [] };
  for (const [text, ...wanted] of requests) {
    const recalled = recall(text).map(nameOf);
    for (const name of recalled) found[wanted.includes(name) ? 'right' : 'wrong'].push(`${text}: ${name}`);
    for (const name of wanted) if (!recalled.includes(name)) found.missed.push(`${text}: ${name}`);
  }
  return found;
}

test('a brief recalls most outcomes that bear on its request, and hardly any other', async () => {
  const recall = await homeWith(Object.values(HISTORY));
  expect(score(recall, REQUESTS)).toMatchObject({ wrong: [], missed: [] });
  const { right, wrong } = score(recall, HELD_OUT_REQUESTS);
  expect(right.length).toBeGreaterThanOrEqual(9);
  expect(wrong.length, wrong.join('\n')).toBeLessThanOrEqual(1);
});

test('of a request that was made several times, only the latest outcome is recalled, with its date', async () => {
  const recall = await homeWith(['12', '14', '15'].map((count) => ['How many tickets are open?', `${count} tickets.`]));
  expect(recall('How many tickets are open?')).toEqual(['On 2030-05-14, "How many tickets are open?": 15 tickets.']);
});
