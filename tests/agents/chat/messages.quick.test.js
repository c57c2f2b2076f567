/** Messages as people type them, each in a home of its own with no model. */

import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { tryMessage } from '../../support/message-labels.js';
import { sample } from '../../support/sampling.js';

const LABELS = load(readFileSync(new URL('messages.yaml', import.meta.url), 'utf8'));

test('each message gets its labelled result, or a question where the label allows one', async () => {
  const shortfalls = [];
  for (const label of sample(LABELS, 20)) {
    const result = await tryMessage(label);
    const isAllowed = result.verdict === 'right' || (result.verdict === 'asked' && label.asks);
    if (!isAllowed) shortfalls.push({ label, ...result });
  }
  expect(shortfalls).toEqual([]);
}, 1_800_000);
