/** What a home takes on disk after long use. Each loop has a cycle, a notice and a git commit of its own. */
import { once } from 'node:events';
import { lstatSync, readdirSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { AuditView } from '../../schemas/index.ts';
import { compare, formatSeconds, loop, node, ROOT, writeFile } from './measure.ts';
import { commonCases, configureTelegram, newHome } from './speed.ts';

const LOOPS = Number(process.env.LOOP_BENCH_LOOPS ?? 10_000);

interface Usage {
  bytes: number;
  inodes: number;
}

/** In allocated blocks, as `du` counts. */
function measureUsage(path: string): Usage {
  const stats = lstatSync(path);
  const usage = { bytes: stats.blocks * 512, inodes: 1 };
  if (!stats.isDirectory()) return usage;
  for (const name of readdirSync(path)) {
    const inner = measureUsage(join(path, name));
    usage.bytes += inner.bytes;
    usage.inodes += inner.inodes;
  }
  return usage;
}

const formatPerLoop = ({ bytes, inodes }: Usage): string =>
  `${(bytes / 1000 / LOOPS).toFixed(2)} KB and ${(inodes / LOOPS).toFixed(2)} inodes`;

/** Every fifth request is a message. The others are questions, numbered so that each has evidence of its own. */
const requestText = (index: number): string =>
  index % 5 === 4 ? `tell me: job ${index} has finished` : `When are backups of server ${index} rotated?`;

const notesFor = (index: number): string => `# Backups\n\nBackups of server ${index} are rotated every Tuesday.\n`;

/** A Bot API server that has no updates, and accepts every message. */
async function startBotApi(): Promise<{ server: Server; port: number }> {
  const server = createServer((request, reply) => {
    const result = request.url?.endsWith('getUpdates') ? [] : { message_id: Date.now() };
    request.on('end', () => reply.end(JSON.stringify({ ok: true, result })));
    request.resume();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (!address || typeof address === 'string') throw new Error('The server has no port.');
  return { server, port: address.port };
}

async function runLoops(home: string): Promise<void> {
  const { server, port } = await startBotApi();
  configureTelegram(home, port);
  try {
    const library: typeof import('../library/index.ts') = createRequire(ROOT)(join(ROOT, 'dist/index.cjs'));
    const opened = await library.openHome(home);
    for (let index = 0; index < LOOPS; index++) {
      writeFile(join(home, 'work/notes.md'), notesFor(index));
      const { id } = await opened.enqueue({ text: requestText(index) });
      await opened.cycle();
      const { status, why } = opened.show(id);
      if (status !== 'done') throw new Error(`Loop ${id} is not done: ${why}`);
    }
  } finally {
    server.close();
    writeFile(join(home, '.env'), '');
  }
}

export async function measureAgedHome(): Promise<void> {
  const home = newHome();
  await runLoops(home);
  const state = join(home, 'state');
  console.log(`after ${LOOPS} loops, each takes ${formatPerLoop(measureUsage(state))}`);
  for (const part of ['journal', 'records', 'artifacts', '.git', '.work']) {
    console.log(`  ${part}: ${formatPerLoop(measureUsage(join(state, part)))}`);
  }
  const { ms, stdout } = node(loop(home, 'audit', '--json'));
  const { checked }: AuditView = JSON.parse(stdout);
  console.log(`audit: ${checked.entries} entries and ${checked.evidence} pieces of evidence, in ${formatSeconds(ms)}`);
  const onEmpty = Object.values(commonCases(newHome()));
  const onAged = Object.values(commonCases(home, ', aged'));
  compare([...onEmpty, ...onAged]);
}
