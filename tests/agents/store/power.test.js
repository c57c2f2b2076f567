import { expect } from 'vitest';
import { QUESTION } from '../../support/home.js';
import { atEachCut, Disk, powerTest } from '../../support/power.js';
import { homeWithBot, TEAM } from '../../support/telegram.js';

const LONG = 1_800_000;

async function homeOnDisk() {
  const { home, bot } = await homeWithBot();
  const disk = new Disk();
  disk.hold(home);
  await home.json('init');
  return { home, bot, disk };
}

async function expectWholeHistory(home, id) {
  await home.expectSound();
  home.git('fsck', '--full');
  expect(home.git('log', '--format=%B')).toContain(id);
  expect(home.git('log', '--format=%B')).not.toContain('restored or copied');
}

powerTest(
  'when the power is cut at any write of a question, it is answered once, and history is whole',
  async () => {
    const { home, disk } = await homeOnDisk();
    const id = await home.enqueue(QUESTION);
    await atEachCut(disk, home, ['cycle'], { size: 3, every: 2 }, async (runAndCut) => {
      await runAndCut();
      await home.drain();
      expect(await home.json('list', '--all')).toMatchObject([{ id, status: 'done' }]);
      await expectWholeHistory(home, id);
    });
  },
  LONG,
);

powerTest(
  'when the power is cut at any write of an approved send, it goes at most once, and is done only if it went',
  async () => {
    const { home, bot, disk } = await homeOnDisk();
    const { id } = await home.exits(3, 'run', 'tell team: pay the invoice');
    await home.json('approve', id);
    const reset = () => {
      bot.sent.length = 0;
    };
    await atEachCut(disk, home, ['cycle'], { size: 3, every: 2, reset }, async (runAndCut) => {
      await runAndCut();
      await home.drain();
      const outcome = `${(await home.show(id)).status} after ${bot.texts(TEAM).length}`;
      expect(['done after 1', 'uncertain after 0', 'uncertain after 1']).toContain(outcome);
      await expectWholeHistory(home, id);
    });
  },
  LONG,
);

powerTest('what a command has acknowledged survives a cut straight after it', async () => {
  const { home, disk } = await homeOnDisk();
  const id = await home.enqueue(QUESTION);
  await disk.cut();
  await home.json('remember', 'Staging is on port 8443');
  await disk.cut({ journal: true });
  expect([await home.json('list'), await home.json('remember')]).toMatchObject([[{ id }], [{ pinned: false }]]);
});
