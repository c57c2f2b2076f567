import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf, loopId } from '../../agents/base/hashing.ts';
import type { Request } from '../../schemas/index.ts';
import { type Case, compare, loop, newFolder, node, peakMegabytes, ROOT, write } from './measure.ts';

const QUESTION = 'When are backups rotated?';

export function newHome(): string {
  const home = newFolder();
  write(join(home, 'work/notes.md'), '# Backups\n\nBackups are rotated every Tuesday.\n');
  write(join(home, 'config/loops.yaml'), 'default_workspace: ./work\n');
  node(loop(home, 'init'));
  return home;
}

function drop(home: string, count: number, request: Request): void {
  for (let index = 0; index < count; index++) {
    const file = join(home, `state/inbox/${index}.json`);
    write(file, JSON.stringify(request));
    utimesSync(file, 1e9, 1e9);
  }
}

export function everyday(home: string, label = ''): Case[] {
  const inbox = join(home, 'state/inbox');
  const enqueue = loop(home, 'enqueue', QUESTION, '--workspace', join(home, 'work'));
  const emptyInbox = (): void => {
    for (const name of readdirSync(inbox)) rmSync(join(inbox, name), { recursive: true });
  };
  return [
    { name: `enqueue${label}`, args: enqueue, after: emptyInbox },
    { name: `status${label}`, args: loop(home, 'status') },
    { name: `idle cycle${label}`, args: loop(home, 'cycle') },
    { name: `working cycle${label}`, args: loop(home, 'cycle'), before: () => node(enqueue) },
  ];
}

/** In another process, because this one blocks while it measures. */
export async function telegram(): Promise<void> {
  const code = `require('http').createServer((_, reply) => reply.end('{"ok":true,"result":[]}')).listen(0, '127.0.0.1', function () { console.log(this.address().port); })`;
  const server = spawn(process.execPath, ['-e', code]);
  try {
    const [port] = await once(server.stdout, 'data');
    const home = newHome();
    write(
      join(home, '.env'),
      `TELEGRAM_BOT_TOKEN=1:dummy\nTELEGRAM_AUTHORIZED_USER_IDS=1\nTELEGRAM_API_URL=http://127.0.0.1:${port}`,
    );
    compare([{ name: 'idle cycle, with Telegram', args: loop(home, 'cycle') }]);
  } finally {
    server.kill();
  }
}

export const startup = (): void => void compare(everyday(newHome()));

/** One real loop's records, copied under new ids and adopted: 1,000 loose and the rest in archives, as use would leave them. */
function homeWithHistory(total: number): string {
  const model = newHome();
  const { id } = JSON.parse(node(loop(model, 'run', QUESTION, '--workspace', join(model, 'work'), '--json')).stdout);
  const folder = join(model, 'state/records', id);
  const template = JSON.stringify(
    Object.fromEntries(readdirSync(folder).map((name) => [name, JSON.parse(readFileSync(join(folder, name), 'utf8'))])),
  );
  const home = newHome();
  for (const name of ['journal', '.work', '.git']) rmSync(join(home, 'state', name), { recursive: true });
  let lines: string[] = [];
  for (let index = 0; index < total; index++) {
    const copy = loopId(String(index));
    const files = JSON.parse(template.replaceAll(id, copy));
    files['1.verdict.json'].result = digestOf(files['1.result.json']);
    const { 'loop.json': closed, ...records } = files;
    if (index >= total - 1000) {
      for (const name in files)
        write(join(home, 'state/records', copy, name), `${JSON.stringify(files[name], null, 2)}\n`);
    } else if (lines.push(`${JSON.stringify({ loop: closed, records })}\n`) === 100) {
      write(join(home, `state/records/archive/${String((index + 1) / 100).padStart(9, '0')}.jsonl`), lines.join(''));
      lines = [];
    }
  }
  for (const command of ['resume', 'cycle', 'cycle']) node(loop(home, command));
  return home;
}

/** Starts the dashboard, and fetches the page and its data. */
const FIRST_PAGE = `
const server = require('child_process').spawn(process.execPath, process.argv.slice(1));
server.stdout.once('data', async (line) => {
  const url = new URL(JSON.parse(line).url);
  const get = (path) => new Promise((resolve) => require('http').get(new URL(path, url), { agent: false, headers: { authorization: url.searchParams.get('token') } }, (reply) => reply.resume().on('end', () => resolve(reply.statusCode))));
  process.exitCode = (await get(url)) === 200 && (await get('/api/overview')) === 200 ? 0 : 1;
  server.kill();
});`;

export function closed(): void {
  const casesFor = (home: string, label = ''): Case[] => [
    ...everyday(home, label),
    { name: `cost${label}`, args: loop(home, 'cost') },
    { name: `dashboard’s first page${label}`, args: ['-e', FIRST_PAGE, ...loop(home, 'dashboard', '--json')] },
  ];
  const cases = casesFor(newHome());
  const medians = compare([...cases, ...casesFor(homeWithHistory(100_000), ', 100,000 closed')]);
  for (const [index, { name }] of cases.entries()) {
    console.log(
      `${name}: ${((medians[index + cases.length] ?? 0) / (medians[index] ?? 1)).toFixed(2)}× its time on an empty home`,
    );
  }
}

export function waiting(): void {
  const home = newHome();
  drop(home, 10_000, { text: QUESTION, at: '+300d' });
  for (const _ of [1, 2]) node(loop(home, 'cycle'));
  compare(everyday(home, ', 10,000 waiting').slice(1, 3));
}

export function drain(): void {
  const [few = 0, many = 0] = [200, 2000].map((count) => {
    const home = newHome();
    drop(home, count, { text: QUESTION });
    const { ms, stdout } = node(loop(home, 'cycle', '--until-idle', '--json'));
    if (JSON.parse(stdout).steps.length !== count) throw new Error('The queue was not drained.');
    console.log(`draining ${count}: ${(ms / count).toFixed(1)} ms a loop`);
    return ms / count;
  });
  console.log(`${(many / few).toFixed(2)}×`);
}

export function research(): void {
  const docs = join(ROOT, 'node_modules/undici/docs/docs/api');
  const text = readdirSync(docs)
    .map((name) => readFileSync(join(docs, name), 'utf8'))
    .join('\n');
  const copies = Math.ceil(50e6 / text.length);
  const [spread, single] = [newFolder(), newFolder()];
  for (let copy = 0; copy < copies; copy++) write(join(spread, `${copy}.md`), text);
  write(join(single, 'all.md'), text.repeat(copies));
  for (const [name, folder] of Object.entries({ [`${copies} files`]: spread, 'one file': single })) {
    const args = loop(newHome(), 'run', 'Which status codes does a request retry by default?', '--workspace', folder);
    console.log(`50 MB in ${name}: ${(node(args).ms / 1000).toFixed(1)} s, ${peakMegabytes(args)} MB`);
  }
}
