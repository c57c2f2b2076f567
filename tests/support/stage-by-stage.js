/** A home whose stages a test runs in its own process, on a clock that the test moves. Nothing is committed to git. */

import { act } from '../../agents/api/acting.ts';
import { beginAfresh, openRuntime } from '../../agents/api/home.ts';
import { submit } from '../../agents/api/submitting.ts';
import { show } from '../../agents/api/views.ts';
import { condense, takeInEvents } from '../../agents/condense.ts';
import { cycle } from '../../agents/cycle.ts';
import { execute } from '../../agents/execute.ts';
import { saveLoop } from '../../agents/loops/lifecycle.ts';
import { observe } from '../../agents/observe.ts';
import { persist } from '../../agents/persist.ts';
import { plan } from '../../agents/plan.ts';
import { statePrefixes } from '../../agents/store/layout.ts';
import { verify } from '../../agents/verify.ts';
import { Home } from './home.js';

const ANY_STEP = () => true;

/** It stands still until it is moved. */
export class TestClock {
  elapsed = 0;

  constructor(start = '2030-05-14T10:00:00Z') {
    this.start = Date.parse(start);
  }

  now() {
    return this.start + this.elapsed;
  }

  monotonic() {
    return this.elapsed;
  }
}

class StagedHome {
  constructor(files, runtime) {
    this.files = files;
    this.runtime = runtime;
    this.store = runtime.store;
  }

  pass(ms) {
    this.runtime.clock.elapsed += ms;
  }

  async add(request) {
    const { id } = await submit(this.runtime, { text: 'Do it.', ...request }, 'library');
    return id;
  }

  observe() {
    beginAfresh(this.runtime);
    return observe(this.runtime, { listenUntil: 0, takeLateEvent: (event) => takeInEvents(this.runtime, [event]) });
  }

  /** The first two stages. Returns the loops that they made. */
  async takeIn() {
    return condense(this.runtime, await this.observe());
  }

  plan() {
    return plan(this.runtime, ANY_STEP);
  }

  /** The last three stages. */
  async finish(step) {
    return persist(this.runtime, await verify(this.runtime, await execute(this.runtime, step)));
  }

  cycle() {
    beginAfresh(this.runtime);
    return cycle(this.runtime, { scope: ANY_STEP });
  }

  /** Cycles until nothing is ready. */
  async drain() {
    while (await this.cycle());
  }

  /** Leaves the loop as a kill would: its lease names a process that has gone, and no step of this one can record. */
  killHolderOf(id) {
    return this.store.transact((tx) => {
      const loop = tx.loop(id);
      const { token, holder } = loop.lease;
      const lease = { ...loop.lease, token: [...token].reverse().join(''), holder: { ...holder, started: '1' } };
      saveLoop(tx, { ...loop, lease });
    });
  }

  act(id, operation) {
    return act(this.runtime, id, operation, 'test');
  }

  show(id) {
    return show(this.runtime, id);
  }

  incidents() {
    return this.store.control().incidents;
  }

  notices() {
    return this.store.all(statePrefixes.notices);
  }
}

/** `config` gives files in config/, and `extensions` may also give `channels`. A failed attempt is retried at once. */
export async function stagedHome(extensions = {}, config = {}, { clock = new TestClock(), env = {} } = {}) {
  const policies = { history: 'manual', retries: { backoff: '0s' }, ...config.policies };
  const files = new Home({ ...config, policies });
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${value}\n`);
  if (assignments.length) files.write('.env', assignments.join(''));
  return new StagedHome(files, await openRuntime(files.dir, { extensions, channels: extensions.channels, clock }));
}

/** An effect of `parts` parts. It adds the number of each part that it performs to `world`. */
export const effectOn = (world, { parts = 1, approval = 'required', ...methods } = {}) => ({
  describe: async ({ text }) => ({ says: text, binds: { text }, parts: Array(parts).fill({}), approval }),
  async perform({ part }) {
    world.push(part);
    return { kind: 'done', detail: {} };
  },
  happened: async () => ({ kind: 'unknown' }),
  ...methods,
});
