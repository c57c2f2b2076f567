/** What a home takes on disk after long use. Each loop has a cycle, a notice and a git commit of its own. */
import { once } from 'node:events';
import { lstatSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { AuditView } from '../../schemas/index.ts';
import { compare, loop, node, ROOT, write } from './measure.ts';
import { everyday, newHome } from './speed.ts';

const LOOPS = Number(process.env.LOOP_BENCH_LOOPS ?? 10_000);

interface Usage {
  bytes: number;
  inodes: number;
}

/** In allocated blocks, as `du` counts. */
function usageOf(path: string): Usage {
  const stats = lstatSync(path);
  const usage = { bytes: stats.blocks * 512, inodes: 1 };
  for (const name of stats.isDirectory() ? readdirSync(path) : []) {
    const inner = usageOf(join(path, name));
    usage.bytes += inner.bytes;
    usage.inodes += inner.inodes;
  }
  return usage;
}

const perLoop = ({ bytes, inodes }: Usage): string =>
  `${(bytes / 1000 / LOOPS).toFixed(2)} KB and ${(inodes / LOOPS).toFixed(2)} inodes`;

/** Four questions, each with evidence of its own, to every message. */
const requestNumber = (index: number): string =>
  index % 5 === 4 ? `tell me: job ${index} has finished` : `When are backups rotated? (${index})`;

async function age(home: string): Promise<void> {
  const telegram = createServer((request, reply) => {
    const result = request.url?.endsWith('getUpdates') ? [] : { message_id: Date.now() };
    request.resume().on('end', () => reply.end(JSON.stringify({ ok: true, result })));
  });
  await once(telegram.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(telegram.address() as AddressInfo).port}`;
  write(join(home, '.env'), `TELEGRAM_BOT_TOKEN=1:dummy\nTELEGRAM_AUTHORIZED_USER_IDS=1\nTELEGRAM_API_URL=${url}\n`);
  try {
    const { openHome } = createRequire(ROOT)(join(ROOT, 'dist/index.cjs')) as typeof import('../library/index.ts');
    const opened = await openHome(home);
    for (let index = 0; index < LOOPS; index++) {
      const { id } = await opened.enqueue({ text: requestNumber(index) });
      await opened.cycle();
      if (opened.show(id).status !== 'done') throw new Error(`Loop ${id} is not done: ${opened.show(id).why}`);
    }
  } finally {
    telegram.close();
    write(join(home, '.env'), '');
  }
}

export async function aged(): Promise<void> {
  const home = newHome();
  await age(home);
  const state = join(home, 'state');
  console.log(`after ${LOOPS} loops, each takes ${perLoop(usageOf(state))}`);
  for (const part of ['journal', 'records', 'artifacts', '.git', '.work'])
    console.log(`  ${part}: ${perLoop(usageOf(join(state, part)))}`);
  const { ms, stdout } = node(loop(home, 'audit', '--json'));
  const { checked }: AuditView = JSON.parse(stdout);
  console.log(
    `audit: ${checked.entries} entries and ${checked.evidence} pieces of evidence, in ${(ms / 1000).toFixed(1)} s`,
  );
  compare([...everyday(newHome()), ...everyday(home, ', aged')]);
}
