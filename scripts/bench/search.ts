/** Searches of a home with 100,000 closed loops: with no cache, with one, and in the dashboard. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { loopId } from '../../agents/api/basics.ts';
import { homeWithHistory } from './history.ts';
import { compare, ENV, formatSeconds, loop, measurePeakMegabytes, median, node } from './measure.ts';

const POLLS = 21;

function measureCold(home: string): void {
  const args = loop(home, 'list', 'backups');
  const removeCache = (): void => rmSync(join(home, 'state/.work/search'), { recursive: true, force: true });
  removeCache();
  const { ms } = node(args);
  removeCache();
  console.log(`the first search, which makes the cache: ${formatSeconds(ms)}, ${measurePeakMegabytes(args)} MB`);
}

/** Starts the dashboard, and asks it for one page of results again and again, as an open tab does. */
async function measurePolling(home: string): Promise<void> {
  const server = spawn(process.execPath, loop(home, 'dashboard', '--json'), { env: ENV });
  try {
    const [line] = await once(server.stdout, 'data');
    const url = new URL(JSON.parse(line).url);
    const headers = { authorization: `Bearer ${url.searchParams.get('token')}` };
    const times: number[] = [];
    for (let poll = 0; poll < POLLS; poll++) {
      const start = performance.now();
      const reply = await fetch(new URL('/api/search?text=backups&page=1000', url), { headers });
      const body = await reply.text();
      if (!reply.ok) throw new Error(`The search failed: ${body}`);
      times.push(performance.now() - start);
    }
    console.log(`the dashboard’s poll of page 1,000 of 2,000: ${median(times).toFixed(0)} ms`);
  } finally {
    server.kill();
  }
}

export async function measureSearch(): Promise<void> {
  const home = homeWithHistory(100_000);
  measureCold(home);
  compare([
    { name: 'a word that one loop has', args: loop(home, 'list', loopId('0')) },
    { name: 'a word that every loop has', args: loop(home, 'list', 'backups') },
    { name: 'filters alone', args: loop(home, 'list', '--status', 'done', '--executor', 'research', '--since', '7d') },
  ]);
  await measurePolling(home);
}
