import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSecrets } from '../../../agents/base/secrets.ts';
import { createArtifacts } from '../../../agents/store/artifacts.ts';
import { readBaseline, saveBaseline } from '../../../executors/code/baseline.ts';
import { scratch } from '../../support/home.js';
import { codeHome, FIX_NOTE, NOTE_CHECK } from '../../support/projects.js';

const trialPrinting = (output) => ({
  passed: false,
  ran: [
    { stage: 'check', command: 'make', failures: 1, finished: { exitCode: 1, timedOut: false, denied: [], output } },
  ],
});

test('a baseline is read back without secrets, and only if it is whole and of that base', async () => {
  const secrets = createSecrets({ APP_TOKEN: 'a "quoted" secret' });
  const tools = { secrets, artifacts: createArtifacts(scratch(), secrets.redact) };
  const saved = await saveBaseline('abc', trialPrinting('It is a "quoted" secret.'), tools);
  expect(await readBaseline(saved, 'abc', tools)).toEqual(trialPrinting('It is [redacted APP_TOKEN].'));
  expect(await readBaseline(saved, 'def', tools)).toBeUndefined();
  expect(await readBaseline(undefined, 'abc', tools)).toBeUndefined();
  writeFileSync(tools.artifacts.pathOf(saved), '');
  expect(await readBaseline(saved, 'abc', tools)).toBeUndefined();
});

test('the checks run once on the base, and the result carries that run to the verifier', async () => {
  const home = codeHome(FIX_NOTE, { policies: { sandbox: { mode: 'off' } } });
  const runs = join(home.root, 'runs');
  const { id } = await home.fix('--check', `cat note.txt >> ${runs}; ${NOTE_CHECK}`);
  expect(readFileSync(runs, 'utf8')).toBe('broken\nfixed\n');
  const result = home.names(`state/records/${id}`).find((name) => name.includes('result'));
  expect(JSON.parse(home.read(`state/records/${id}/${result}`)).outcome.for_verifier.name).toBe('baseline.json');
});
