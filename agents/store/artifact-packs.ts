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

interface LooseArtifact {
  path: string;
  saved: number;
}

/** Undefined for the part of a line that an interrupted append leaves. Its artifact's own file is then still there. */
function parseLine(text: string): Line | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readPackLines(shard: string): string[] {
  const text = ifPresent(() => readFileSync(join(shard, PACK_NAME), 'utf8')) ?? '';
  return text.split('\n').filter(Boolean);
}

/** The bytes of the artifact whose own file would be at `path`. */
export function readPacked(path: string): Buffer | undefined {
  const lineStart = `{"name":${JSON.stringify(basename(path))}`;
  const line = readPackLines(dirname(path))
    .filter((text) => text.startsWith(lineStart))
    .map(parseLine)
    .find((parsed) => parsed !== undefined);
  if (!line) return undefined;
  try {
    return decompress(Buffer.from(line.content, 'base64'));
  } catch {
    return undefined;
  }
}

/** The folders of artifacts/, each named for the first two digits of the hashes in it. */
export const shardsOf = (state: string): string[] =>
  namesIn(join(state, 'artifacts'))
    .filter((name) => /^[0-9a-f]{2}$/.test(name))
    .map((name) => join(state, 'artifacts', name));

/** Keeps an artifact in its own file, for a path that has been handed out. The mark is that it is read-only. */
export function pinArtifact(path: string): void {
  ifPresent(() => chmodSync(path, lstatSync(path).mode & ~0o222));
}

const isPinned = ({ mode }: Stats): boolean => !(mode & 0o200);

/** Oldest first. */
function listPackable(state: string): LooseArtifact[] {
  const found: LooseArtifact[] = [];
  for (const shard of shardsOf(state)) {
    const names = namesIn(shard).filter((name) => /^[0-9a-f]{64}(\.\w*)?$/.test(name));
    for (const name of names) {
      const path = join(shard, name);
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats?.isFile() || stats.size > LARGEST_PACKED || isPinned(stats)) continue;
      found.push({ path, saved: Math.round(stats.mtimeMs) });
    }
  }
  return found.sort((a, b) => a.saved - b.saved);
}

/** It starts with the line break, so that it does not run on from a line that was cut short. */
function formatLine({ path, saved }: LooseArtifact): string {
  const content = compress(readFileSync(path)).toString('base64');
  const line: Line = { name: basename(path), saved, content };
  return `\n${JSON.stringify(line)}`;
}

/** The caller must hold the packing lock. */
export function packArtifacts(state: string): void {
  const packable = listPackable(state);
  if (packable.length < KEPT_LOOSE + PER_PACKING) return;
  const oldest = packable.slice(0, -KEPT_LOOSE);
  for (const shard of shardsOf(state)) {
    const files = oldest.filter(({ path }) => dirname(path) === shard);
    if (!files.length) continue;
    const pack = join(shard, PACK_NAME);
    appendFileSync(pack, files.map(formatLine).join(''));
    flush(pack);
    flush(shard);
    for (const { path } of files) rmSync(path, { force: true });
  }
}

/** Drops the expired lines, and keeps any that cannot be read. The caller must hold the packing lock. */
export function prunePack(shard: string, isExpired: (name: string, saved: number) => boolean): void {
  const lines = readPackLines(shard);
  const kept = lines.filter((text) => {
    const line = parseLine(text);
    return !line || !isExpired(line.name, line.saved);
  });
  if (kept.length === lines.length) return;
  if (kept.length) writeDurably(join(shard, PACK_NAME), kept.join('\n'));
  else rmSync(join(shard, PACK_NAME), { force: true });
}
