/** Small, older artifacts are kept as lines of one file in each folder of artifacts/, so that each costs no inode. */
import { appendFileSync, chmodSync, lstatSync, readFileSync, rmSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { compress, decompress, flush, ifPresent, namesIn, writeDurably } from '../base/disk.ts';

export const PACK_NAME = 'packed.jsonl';

const LARGEST_PACKED = 32 * 1024;
const KEPT_LOOSE = 500;
const PER_PACKING = 250;

interface Line {
  name: string;
  /** When it was last saved, in milliseconds. */
  saved: number;
  /** Compressed with gzip, in base64. */
  content: string;
}

/** An append that was cut short leaves part of a line. Its artifact's own file is then still there. */
function parseLine(text: string): Line[] {
  try {
    return [JSON.parse(text)];
  } catch {
    return [];
  }
}

const readPack = (shard: string): string => ifPresent(() => readFileSync(join(shard, PACK_NAME), 'utf8')) ?? '';

/** The bytes of the artifact whose own file would be at `path`. */
export function readPacked(path: string): Buffer | undefined {
  const start = JSON.stringify({ name: basename(path) }).slice(0, -1);
  const [line] = readPack(dirname(path))
    .split('\n')
    .filter((text) => text.startsWith(start))
    .flatMap(parseLine);
  try {
    return line && decompress(Buffer.from(line.content, 'base64'));
  } catch {
    return undefined;
  }
}

export const shardsOf = (state: string): string[] =>
  namesIn(join(state, 'artifacts'))
    .filter((name) => /^[0-9a-f]{2}$/.test(name))
    .map((name) => join(state, 'artifacts', name));

/** Keeps an artifact in its own file, for a path that has been handed out. The mark is that it is read-only. */
export function pin(path: string): void {
  ifPresent(() => chmodSync(path, lstatSync(path).mode & ~0o222));
}

const isPinned = ({ mode }: Stats): boolean => !(mode & 0o200);

function smallArtifacts(state: string): { path: string; saved: number }[] {
  const found: { path: string; saved: number }[] = [];
  for (const shard of shardsOf(state)) {
    for (const name of namesIn(shard).filter((each) => /^[0-9a-f]{64}(\.\w*)?$/.test(each))) {
      const path = join(shard, name);
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (stats?.isFile() && stats.size <= LARGEST_PACKED && !isPinned(stats))
        found.push({ path, saved: Math.round(stats.mtimeMs) });
    }
  }
  return found.sort((a, b) => a.saved - b.saved);
}

/** The caller must hold the packing turn. */
export function packArtifacts(state: string): void {
  const small = smallArtifacts(state);
  if (small.length < KEPT_LOOSE + PER_PACKING) return;
  const oldest = small.slice(0, -KEPT_LOOSE);
  for (const shard of shardsOf(state)) {
    const files = oldest.filter(({ path }) => dirname(path) === shard);
    if (!files.length) continue;
    const lines = files.map(({ path, saved }): Line => {
      return { name: basename(path), saved, content: compress(readFileSync(path)).toString('base64') };
    });
    const pack = join(shard, PACK_NAME);
    appendFileSync(pack, lines.map((line) => `\n${JSON.stringify(line)}`).join(''));
    flush(pack);
    flush(shard);
    for (const { path } of files) rmSync(path, { force: true });
  }
}

/** The caller must hold the packing turn. */
export function prunePack(shard: string, isExpired: (name: string, saved: number) => boolean): void {
  const lines = readPack(shard).split('\n').filter(Boolean);
  // A line that cannot be read is kept.
  const kept = lines.filter((line) => !parseLine(line).some(({ name, saved }) => isExpired(name, saved)));
  if (kept.length === lines.length) return;
  if (kept.length) writeDurably(join(shard, PACK_NAME), kept.join('\n'));
  else rmSync(join(shard, PACK_NAME), { force: true });
}
