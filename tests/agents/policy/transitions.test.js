import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LoopError } from '../../../agents/base/errors.ts';
import { loopId } from '../../../agents/base/hashing.ts';
import { newLease } from '../../../agents/base/leases.ts';
import { countLoops } from '../../../agents/loops/ledger.ts';
import { createLoop, moveLoop } from '../../../agents/loops/lifecycle.ts';
import * as operations from '../../../agents/loops/operations.ts';
import { retryOrFail } from '../../../agents/loops/outcomes.ts';
import { verifiedAttemptOf } from '../../../agents/loops/records.ts';
import { settle } from '../../../agents/loops/settling.ts';
import { draftLoop } from '../../../agents/requests/drafting.ts';
import { applyEdit } from '../../../agents/requests/edits.ts';
import { Runtime } from '../../../agents/runtime/runtime.ts';
import { statePaths } from '../../../agents/store/layout.ts';
import { Transaction } from '../../../agents/store/transaction.ts';
import { FULL, Home } from '../../support/home.js';
import { SEED } from '../../support/sampling.js';

const produced = { kind: 'produced', summary: 's', output: {}, evidence: [] };
const check = (outcome) => [{ name: 'c', outcome, detail: 'd' }];
const RESULTS = {
  pass: [produced, check('pass')],
  review: [produced, check('review')],
  wrong: [produced, check('fail')],
  fatal: [{ kind: 'failed', code: 'x', message: 'm', retryable: false }],
  blocked: [{ kind: 'blocked', waiting_for: 'setup', message: 'm', hint: 'h' }],
  question: [{ kind: 'question', question: 'q' }],
};
const OWNER = {
  cancel: operations.cancel,
  retry: operations.retry(),
  approve: operations.approve,
  reject: operations.reject('again'),
  answer: operations.answer('a'),
};

/** Workers hand in their results at any later time, so they interleave with each other and with the owner. */
function play(runtime, tx, ids, workers, [what, index]) {
  const loop = tx.loop(ids[index % ids.length]);
  if (what in OWNER) OWNER[what]({ runtime, tx, loop, by: 'test' });
  else if (what in RESULTS && workers.length) {
    const [step] = workers.splice(index % workers.length, 1);
    const [outcome, checks = []] = RESULTS[what];
    settle(runtime, tx, { step, outcome, checks, proposal: null });
  } else if (what === 'edit')
    applyEdit(runtime, tx, { id: loop.id, changes: { text: `What of ${index}?` }, cancels: false });
  else if (what === 'crash' && loop.lease)
    retryOrFail(tx, loop, { code: 'interrupted', message: 'm' }, runtime.config.policies);
  else if (what === 'claim' && loop.status === 'open') {
    const [lease, attempt] = [newLease(1000), loop.actions + 1];
    const { id, executor, text } = loop;
    const rest = { input: {}, workspace: null, brief: '', checks: [], plan: {}, agent: null, untrusted: false };
    tx.put(statePaths.record(id, attempt, 'action'), { loop: id, attempt, executor, text, started_at: tx.at, ...rest });
    moveLoop(tx, { ...loop, actions: attempt, attempts: loop.attempts + 1 }, { type: 'claim', lease, why: 'w' });
    workers.push({ kind: 'attempt', loop, lease });
  }
}

function expectInvariants(tx, loops, before) {
  const counts = countLoops(tx);
  for (const status of Object.keys(counts))
    expect(counts[status]).toBe(loops.filter((loop) => loop.status === status).length);
  for (const [index, loop] of loops.entries()) {
    const dependenciesDone = loop.after.every((id) => tx.loop(id).status === 'done');
    expect(loop.lease !== null).toBe(loop.status === 'running');
    expect(loop.attempts - loop.forgiven).toBeLessThanOrEqual(3);
    if (loop.status === 'waiting') expect(loop.why && loop.hint).toBeTruthy();
    if (loop.waiting_for === 'dependency') expect(dependenciesDone).toBe(false);
    if (['open', 'running', 'done'].includes(loop.status)) expect(dependenciesDone).toBe(true);
    if (loop.status === 'done')
      expect(verifiedAttemptOf(tx, loop)).toMatchObject({ verdict: { outcome: 'pass' }, action: { text: loop.text } });
    if (before[index].status === 'done') expect(loop).toEqual(before[index]);
  }
  expect(tx.control().incidents.length).toBe(Number(loops.some(({ incident }) => incident)));
}

test('under any interleaving, only checked work is done, and nothing is stuck without a reason', async () => {
  const runtime = await Runtime.open(new Home({ policies: { retries: { backoff: '0s' } } }).dir);
  const kinds = [...Object.keys(OWNER), ...Object.keys(RESULTS), 'edit', 'crash', 'pass', ...Array(6).fill('claim')];
  const script = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(11)), { minLength: 20, maxLength: 80 });
  const seen = new Set();
  const property = fc.property(script, (steps) => {
    const tx = new Transaction(runtime.store, Date.now());
    const ids = ['a', 'b', 'c'].map((seed) => loopId(seed));
    for (const id of ids) {
      const request = { text: 'What?', after: id === ids[2] ? ids.slice(0, 1) : [] };
      createLoop(tx, draftLoop(runtime, tx, { id, request, received_at: tx.at, origin: { source: 'cli' } }));
    }
    const workers = [];
    for (const step of steps) {
      const before = ids.map((id) => tx.loop(id));
      try {
        play(runtime, tx, ids, workers, step);
      } catch (error) {
        if (!(error instanceof LoopError)) throw error;
      }
      const loops = ids.map((id) => tx.loop(id));
      expectInvariants(tx, loops, before);
      for (const { status, waiting_for } of loops) seen.add(waiting_for ?? status);
    }
  });
  fc.assert(property, { seed: SEED, numRuns: FULL ? 3000 : 150 });
  expect([...seen].sort()).toEqual([
    'answer',
    'approval',
    'cancelled',
    'dependency',
    'done',
    'failed',
    'open',
    'running',
    'setup',
  ]);
});
