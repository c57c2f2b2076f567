/** The common commands: on an empty home, with Telegram, with a long queue, and over many documents. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Request } from '../../schemas/index.ts';
import {
  type Case,
  compare,
  formatRatio,
  formatSeconds,
  loop,
  measurePeakMegabytes,
  newFolder,
  node,
  ROOT,
  writeFile,
} from './measure.ts';

export const QUESTION = 'When are backups rotated?';

/** A home whose workspace, `work`, answers the question. */
export function newHome(): string {
  const home = newFolder();
  writeFile(join(home, 'work/notes.md'), '# Backups\n\nBackups are rotated every Tuesday.\n');
  writeFile(join(home, 'config/loops.yaml'), 'default_workspace: ./work\n');
  node(loop(home, 'init'));
  return home;
}

/** The files are backdated, because the inbox leaves a recent file alone in case it is still being written. */
function fillInbox(home: string, count: number, request: Request): void {
  for (let index = 0; index < count; index++) {
    const file = join(home, `state/inbox/${index}.json`);
    writeFile(file, JSON.stringify(request));
    utimesSync(file, 1e9, 1e9);
  }
}

function emptyInbox(home: string): void {
  const inbox = join(home, 'state/inbox');
  for (const name of readdirSync(inbox)) rmSync(join(inbox, name), { recursive: true });
}

type CommonCases = Record<'enqueue' | 'status' | 'idleCycle' | 'workingCycle', Case>;

/** `label` is added to each case's name. */
export function commonCases(home: string, label = ''): CommonCases {
  const enqueue = loop(home, 'enqueue', QUESTION, '--workspace', join(home, 'work'));
  return {
    enqueue: { name: `enqueue${label}`, args: enqueue, after: () => emptyInbox(home) },
    status: { name: `status${label}`, args: loop(home, 'status') },
    idleCycle: { name: `idle cycle${label}`, args: loop(home, 'cycle') },
    workingCycle: { name: `working cycle${label}`, args: loop(home, 'cycle'), before: () => node(enqueue) },
  };
}

export function measureStartup(): void {
  compare(Object.values(commonCases(newHome())));
}

export function configureTelegram(home: string, port: number): void {
  const lines = [
    'TELEGRAM_BOT_TOKEN=1:dummy',
    'TELEGRAM_AUTHORIZED_USER_IDS=1',
    `TELEGRAM_API_URL=http://127.0.0.1:${port}`,
  ];
  writeFile(join(home, '.env'), `${lines.join('\n')}\n`);
}

/** A Bot API server that never has an update. It prints its port. */
const IDLE_BOT_API = `
const server = require('http').createServer((_, reply) => reply.end('{"ok":true,"result":[]}'));
server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));`;

/** The server runs in another process, because this one blocks while it measures. */
export async function measureTelegram(): Promise<void> {
  const server = spawn(process.execPath, ['-e', IDLE_BOT_API]);
  try {
    const [port] = await once(server.stdout, 'data');
    const home = newHome();
    configureTelegram(home, Number(port));
    compare([{ name: 'idle cycle, with Telegram', args: loop(home, 'cycle') }]);
  } finally {
    server.kill();
  }
}

export function measureWaiting(): void {
  const home = newHome();
  fillInbox(home, 10_000, { text: QUESTION, at: '+300d' });
  node(loop(home, 'cycle'));
  node(loop(home, 'cycle'));
  const { status, idleCycle } = commonCases(home, ', 10,000 waiting');
  compare([status, idleCycle]);
}

/** Prints and returns the milliseconds for each loop. */
function timeDrain(count: number): number {
  const home = newHome();
  fillInbox(home, count, { text: QUESTION });
  const { ms, stdout } = node(loop(home, 'cycle', '--until-idle', '--json'));
  if (JSON.parse(stdout).steps.length !== count) throw new Error('The queue was not drained.');
  const msPerLoop = ms / count;
  console.log(`draining ${count}: ${msPerLoop.toFixed(1)} ms a loop`);
  return msPerLoop;
}

export function measureDrain(): void {
  const few = timeDrain(200);
  const many = timeDrain(2000);
  console.log(formatRatio(many, few));
}

function timeResearch(label: string, question: string, folder: string): void {
  const args = loop(newHome(), 'run', question, '--executor', 'research', '--workspace', folder);
  const { ms } = node(args);
  const megabytes = measurePeakMegabytes(args);
  console.log(`50 MB of ${label}: ${formatSeconds(ms)}, ${megabytes} MB`);
}

function timeResearchOver(language: string, text: string, question: string): void {
  const copies = Math.ceil(50e6 / Buffer.byteLength(text));
  const manyFiles = newFolder();
  for (let copy = 0; copy < copies; copy++) writeFile(join(manyFiles, `${copy}.md`), text);
  const oneFile = newFolder();
  writeFile(join(oneFile, 'all.md'), text.repeat(copies));
  timeResearch(`${language} in ${copies} files`, question, manyFiles);
  timeResearch(`${language} in one file`, question, oneFile);
}

/** Paragraphs of common characters in no order, in which each word of the question is frequent, and then its answer. */
function inventChinese(): string {
  const characters = [
    ...'的一是在不了有和人这中大为上个国我以要他时来用们生到作地于出就分对成会可主发年动同工也能下过子说产种面',
  ];
  const words = [...characters, '图书馆', '晚上', '关门', '，', '。'];
  const wordAt = (position: number): string =>
    words[Math.floor(Math.abs(Math.sin(position)) * 1e6) % words.length] ?? '';
  const paragraphs = Array.from({ length: 400 }, (_, paragraph) =>
    Array.from({ length: 180 }, (_, word) => wordAt(180 * paragraph + word)).join(''),
  );
  return `${paragraphs.join('\n\n')}\n\n市图书馆晚上八点关门。\n\n`;
}

export function measureResearch(): void {
  const docs = join(ROOT, 'node_modules/undici/docs/docs/api');
  const english = readdirSync(docs)
    .map((name) => readFileSync(join(docs, name), 'utf8'))
    .join('\n');
  timeResearchOver('English', english, 'Which status codes does a request retry by default?');
  timeResearchOver('Chinese', inventChinese(), '市图书馆晚上几点关门？');
}
