/** The common commands on a home with 100,000 closed loops, beside the same commands on an empty home. */
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf, loopId } from '../../agents/api/basics.ts';
import { type Case, compare, formatRatio, loop, node, writeFile } from './measure.ts';
import { commonCases, newHome, QUESTION } from './speed.ts';

/** As in a home in use, the newest loops have folders of their own, and the older ones are in archives. */
const UNARCHIVED_LOOPS = 1000;
const LOOPS_PER_ARCHIVE = 100;

/** One loop's records, by file name. */
type Records = Record<string, unknown>;

/** Runs one real loop. Returns a function that copies its records under another id. */
function recordTemplate(): (id: string) => Records {
  const home = newHome();
  const { stdout } = node(loop(home, 'run', QUESTION, '--workspace', join(home, 'work'), '--json'));
  const originalId: string = JSON.parse(stdout).id;
  const folder = join(home, 'state/records', originalId);
  const original: Records = {};
  for (const name of readdirSync(folder)) original[name] = JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const template = JSON.stringify(original);
  return (id) => {
    const copy = JSON.parse(template.replaceAll(originalId, id));
    // The digest is of the whole result, with the fields that its file leaves out.
    copy['1.verdict.json'].result = digestOf({ ...copy['1.result.json'], loop: id, attempt: 1, effect: null });
    return copy;
  };
}

function writeRecords(home: string, id: string, records: Records): void {
  for (const [name, record] of Object.entries(records)) {
    writeFile(join(home, 'state/records', id, name), `${JSON.stringify(record, null, 2)}\n`);
  }
}

function writeArchive(home: string, number: number, loops: Records[]): void {
  const lines = loops.map(({ 'loop.json': closed, ...records }) => `${JSON.stringify({ loop: closed, records })}\n`);
  writeFile(join(home, `state/records/archive/${String(number).padStart(9, '0')}.jsonl`), lines.join(''));
}

export function homeWithHistory(total: number): string {
  const copyRecords = recordTemplate();
  const home = newHome();
  // Without a journal, the home adopts the files that it finds.
  for (const name of ['journal', '.work', '.git']) rmSync(join(home, 'state', name), { recursive: true });
  const ids = Array.from({ length: total }, (_, index) => loopId(String(index)));
  const archivedIds = ids.slice(0, -UNARCHIVED_LOOPS);
  for (let start = 0; start < archivedIds.length; start += LOOPS_PER_ARCHIVE) {
    const loops = archivedIds.slice(start, start + LOOPS_PER_ARCHIVE).map(copyRecords);
    writeArchive(home, start / LOOPS_PER_ARCHIVE + 1, loops);
  }
  for (const id of ids.slice(-UNARCHIVED_LOOPS)) writeRecords(home, id, copyRecords(id));
  for (const command of ['resume', 'cycle', 'cycle']) node(loop(home, command));
  return home;
}

/** Starts the dashboard, and fetches the page and the data of one of its routes. */
const fetchPageWith = (route: string): string => `
const server = require('child_process').spawn(process.execPath, process.argv.slice(1));
server.stdout.once('data', async (line) => {
  const url = new URL(JSON.parse(line).url);
  const options = { agent: false, headers: { authorization: url.searchParams.get('token') } };
  const isServed = (path) => new Promise((resolve) => {
    require('http').get(new URL(path, url), options, (reply) => {
      reply.on('end', () => resolve(reply.statusCode === 200));
      reply.resume();
    });
  });
  const answers = await Promise.all([url, '/api/settings', '/api/${route}'].map(isServed));
  const succeeded = answers.every(Boolean);
  process.exitCode = succeeded ? 0 : 1;
  server.kill();
});`;

const listCases = (home: string, label = ''): Case[] => [
  ...Object.values(commonCases(home, label)),
  { name: `cost${label}`, args: loop(home, 'cost') },
  {
    name: `dashboard, to what needs you${label}`,
    args: ['-e', fetchPageWith('now'), ...loop(home, 'dashboard', '--json')],
    isClient: true,
  },
  {
    name: `dashboard, to the day’s figures${label}`,
    args: ['-e', fetchPageWith('outcomes'), ...loop(home, 'dashboard', '--json')],
    isClient: true,
  },
];

export function measureClosed(): void {
  const onEmpty = listCases(newHome());
  const onFull = listCases(homeWithHistory(100_000), ', 100,000 closed');
  const medians = compare([...onEmpty, ...onFull]);
  for (const [index, { name }] of onEmpty.entries()) {
    const emptyMs = medians[index] ?? Number.NaN;
    const fullMs = medians[onEmpty.length + index] ?? Number.NaN;
    console.log(`${name}: ${formatRatio(fullMs, emptyMs)} its time on an empty home`);
  }
}
