/** Searches of a home with 100,000 closed loops: with no cache, with one, and by a process that stays open. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { loopId } from '../../agents/api/basics.ts';
import { openRuntime } from '../../agents/api/home.ts';
import { search } from '../../agents/api/views.ts';
import { homeWithHistory } from './history.ts';
import { compare, formatSeconds, loop, measurePeakMegabytes, median, node } from './measure.ts';

const POLLS = 21;

function measureCold(home: string): void {
  const args = loop(home, 'list', 'backups');
  const removeCache = (): void => rmSync(join(home, 'state/.work/search'), { recursive: true, force: true });
  removeCache();
  const { ms } = node(args);
  removeCache();
  console.log(`the first search, which makes the cache: ${formatSeconds(ms)}, ${measurePeakMegabytes(args)} MB`);
}

/** What the dashboard's server does for each poll of a page of results. */
async function measurePolling(home: string): Promise<void> {
  const runtime = await openRuntime(home);
  const times: number[] = [];
  for (let poll = 0; poll < POLLS; poll++) {
    const start = performance.now();
    search(runtime, { text: 'backups', offset: 50_000, limit: 50 });
    times.push(performance.now() - start);
  }
  console.log(`the same page of results again, in one process: ${median(times).toFixed(0)} ms`);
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
