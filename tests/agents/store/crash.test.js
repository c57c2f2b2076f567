import { expect, test } from 'vitest';
import { Home, QUESTION } from '../../support/home.js';
import { atEachWrite, untilStopped } from '../../support/sampling.js';

const LONG = 1_800_000;

async function homeWithTwoRequests() {
  const home = new Home({ loops: { default_workspace: '../work' } });
  await home.enqueue();
  home.drop('dropped.md', QUESTION);
  return home;
}

async function expectDoneOnce(home, total) {
  await home.drain();
  const loops = await home.json('list', '--all');
  expect(loops.map(({ status }) => status)).toEqual(Array(total).fill('done'));
  expect(
    home
      .notices()
      .map(({ loop }) => loop)
      .sort(),
  ).toEqual(loops.map(({ id }) => id).sort());
  expect(JSON.parse(home.read('state/current.json')).counts.done).toBe(total);
  expect(home.rejected()).toEqual([]);
  await home.expectSound();
  return loops;
}

test(
  'killed at any write of a first enqueue, the home works, and has the loop if it was acknowledged',
  async () => {
    const home = new Home({ policies: {} });
    await atEachWrite(home, ['enqueue', QUESTION, '--json'], { size: 3 }, async (run) => {
      const { stdout } = await run();
      const queued = await home.json('list');
      if (stdout) expect(queued).toMatchObject([{ id: JSON.parse(stdout).id }]);
      await home.enqueue();
      await expectDoneOnce(home, queued.length + 1);
    });
  },
  LONG,
);

test(
  'killed at any write of a loop’s life, nothing is lost or done twice',
  async () => {
    const home = await homeWithTwoRequests();
    await atEachWrite(home, ['cycle', '--until-idle'], { size: 8 }, async (run) => {
      await run();
      for (const { attempts } of await expectDoneOnce(home, 2)) expect(attempts).toBeLessThanOrEqual(2);
    });
  },
  LONG,
);

test(
  'killed at any write while taking in an edit, the edit counts',
  async () => {
    const home = new Home();
    const { id } = await home.exits(3, 'run', QUESTION, '--at', '+9h');
    home.edit(id, { priority: 'critical' });
    await atEachWrite(home, ['cycle'], { size: 3 }, async (run) => {
      await run();
      await home.drain();
      expect((await home.show(id)).priority).toBe('critical');
      await home.expectSound();
    });
  },
  LONG,
);

test(
  'a writer that is stopped at any write, and continued later, overwrites nothing',
  async () => {
    const home = new Home();
    await home.json('init');
    const id = await home.enqueue(QUESTION, '--at', '+9h');
    await atEachWrite(home, ['cancel', id], { action: 'SIGSTOP', size: 2 }, async (run) => {
      const slow = run();
      await untilStopped(slow);
      await home.json('cancel', id);
      await home.json('retry', id);
      const wasCommitted = (await home.json('log', id)).filter(({ type }) => type === 'cancelled').length;
      slow.child.kill('SIGCONT');
      expect(await slow).toMatchObject({ stderr: '', code: 0 });
      const facts = (await home.json('log', id)).map(({ type }) => type);
      // Its own cancel may come after the retry, but only as a new entry that says so.
      const cancelledAgain = facts.filter((type) => type === 'cancelled').length > wasCommitted;
      expect((await home.show(id)).status).toBe(cancelledAgain ? 'cancelled' : 'waiting');
      await home.drain();
      expect(home.rejected()).toEqual([]);
      await home.expectSound();
    });
  },
  LONG,
);

test(
  'a cycle that is stopped at any write, and continued after another has run, ends well and does nothing twice',
  async () => {
    const home = await homeWithTwoRequests();
    await atEachWrite(home, ['cycle', '--until-idle'], { action: 'SIGSTOP', size: 3 }, async (run) => {
      const slow = run();
      await untilStopped(slow);
      await home.drain();
      slow.child.kill('SIGCONT');
      expect(await slow).toMatchObject({ stderr: '', code: 0 });
      await expectDoneOnce(home, 2);
    });
  },
  LONG,
);

test(
  'when the disk fills at any write, the command says so and the state stays whole',
  async () => {
    const home = new Home();
    await home.json('init');
    await home.enqueue();
    await atEachWrite(home, ['cycle', '--json'], { action: 'full', size: 4 }, async (run) => {
      const { code, stdout } = await run();
      const { error, steps } = JSON.parse(stdout);
      if (code) expect([code, error.code]).toEqual([1, 'disk_full']);
      else expect(steps).toMatchObject([{ status: 'done' }]);
      await expectDoneOnce(home, 1);
    });
  },
  LONG,
);
