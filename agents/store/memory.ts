/**
 * state/memory/: plain Markdown that is the owner's to edit. A file is pinned by its front matter, or by its name.
 *
 * A fact that is only proposed is in memory/proposed/. The folder says so, and no line of the file does, so neither an
 * edit nor a release that knows nothing of proposals can take it for a fact.
 */
import { rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { MemorySource, Workspace } from '../../schemas/index.ts';
import { flush, ifReadable, moveFile, namesIn, readRegular, writeDurably } from '../base/disk.ts';
import { loopId } from '../base/hashing.ts';
import { readFrontMatter } from '../config/front-matter.ts';
import { isLitter } from './layout.ts';

export interface Memory {
  id: string;
  text: string;
  pinned: boolean;
  path: string;
  /** The name or the path of the one workspace that it holds for. Without this, it holds for all. */
  workspace?: string;
  /** Where it was learned. Without this, the owner wrote it. */
  source?: MemorySource;
  /** It waits for the owner to keep it, and no agent or model may be shown it. */
  proposed?: boolean;
}

const PINNED_VALUE = /^(true|yes|on)\b/i;
const PINNED_NAME = /^pinned\b/i;

const keptFolder = (state: string): string => join(state, 'memory');
const proposedFolder = (state: string): string => join(state, 'memory', 'proposed');

/** The front matter is read line by line, so that a mistake in one field does not unpin a rule or lose a workspace. */
function readField(head: string, name: string): string | undefined {
  const value = new RegExp(`^${name}:(.*)$`, 'im').exec(head)?.[1]?.trim();
  const [, quote, quoted = ''] = /^(['"])(.*)\1$/.exec(value ?? '') ?? [];
  return (quote ? quoted.replaceAll(quote + quote, quote) : value) || undefined;
}

/** As YAML writes it, for the sake of editors and other tools. */
const writeValue = (value: string): string =>
  /^[\w/][\w./-]*$/.test(value) ? value : `'${value.replaceAll("'", "''")}'`;

function readSource(head: string): MemorySource | undefined {
  const loop = readField(head, 'learned_from');
  return loop ? { loop, kind: readField(head, 'kind') ?? 'note', at: readField(head, 'date') ?? '' } : undefined;
}

const isMemoryName = (name: string): boolean => /\.md$/i.test(name) && !isLitter(name);

/** Undefined for a file that is not Markdown, is not a plain file, or has no text. */
function readMemory(folder: string, name: string): Memory | undefined {
  if (!isMemoryName(name)) return undefined;
  const path = join(folder, name);
  const bytes = readRegular(path);
  if (!bytes) return undefined;
  const { head, body } = readFrontMatter(bytes);
  if (!body) return undefined;
  const pinned = PINNED_VALUE.test(readField(head, 'pinned') ?? '') || PINNED_NAME.test(name);
  const id = name.slice(0, -'.md'.length);
  return { id, text: body, pinned, path, workspace: readField(head, 'workspace'), source: readSource(head) };
}

function readFolder(folder: string): Memory[] {
  return namesIn(folder)
    .sort()
    .map((name) => readMemory(folder, name))
    .filter((memory) => memory !== undefined);
}

/** Only what is kept, from every workspace. `holdsFor` says which of it a workspace may be told. */
export const readMemories = (state: string): Memory[] => readFolder(keptFolder(state));

/** Names the Markdown files that are not read, such as links, so that no rule is left out in silence. */
export function memoryTrouble(state: string): string | undefined {
  const folder = keptFolder(state);
  const isUnread = (name: string): boolean => !ifReadable(() => readRegular(join(folder, name)));
  const unread = namesIn(folder).filter(isMemoryName).filter(isUnread);
  if (!unread.length) return undefined;
  return `Not read, in state/memory/: ${unread.join(', ')}. Make each a plain file that you may read, and not a link.`;
}

/** For the owner's eyes only. */
export function readProposals(state: string): Memory[] {
  return readFolder(proposedFolder(state)).map((memory) => ({ ...memory, proposed: true }));
}

export const readMemoriesAndProposals = (state: string): Memory[] => [...readMemories(state), ...readProposals(state)];

export function holdsFor(memory: Memory, workspace: Pick<Workspace, 'name' | 'path'> | null): boolean {
  return !memory.workspace || memory.workspace === workspace?.name || memory.workspace === workspace?.path;
}

/** Those that were learned in a loop, the latest first. */
export function latestLearned(memories: Memory[]): Memory[] {
  const dateOf = ({ source }: Memory): string => source?.at ?? '';
  return memories.filter(({ source }) => source).sort((one, other) => dateOf(other).localeCompare(dateOf(one)));
}

/** A hash of its text, so that saving the same text again makes no second file. */
export const idOfMemory = (text: string): string => loopId(text).slice(0, 8);

export function writeMemory(state: string, text: string, pinned: boolean): Memory {
  const id = idOfMemory(text);
  const path = join(keptFolder(state), `${id}.md`);
  writeDurably(path, `---\npinned: ${pinned}\n---\n${text}\n`);
  return { id, text, pinned, path };
}

export type LearnedFact = Pick<Memory, 'id' | 'text' | 'workspace' | 'proposed'> & { source: MemorySource };

export function writeLearnedFact(state: string, { id, text, workspace, source, proposed }: LearnedFact): void {
  const fields = { pinned: 'false', learned_from: source.loop, kind: source.kind, date: source.at, workspace };
  const head = Object.entries(fields).flatMap(([name, value]) => (value ? [`${name}: ${writeValue(value)}`] : []));
  const folder = proposed ? proposedFolder(state) : keptFolder(state);
  writeDurably(join(folder, `${id}.md`), `---\n${head.join('\n')}\n---\n${text}\n`);
}

/** Where a proposal will be once it is kept. */
export const keptPathOf = (state: string, { path }: Memory): string => join(keptFolder(state), basename(path));

/** One rename, so that the fact is never in both folders or in neither. */
export function keepProposal(state: string, proposal: Memory): void {
  moveFile(proposal.path, keptPathOf(state, proposal));
  flush(keptFolder(state));
  flush(proposedFolder(state));
}

export function removeMemory({ path }: Memory): void {
  rmSync(path, { force: true });
  flush(dirname(path));
}

const MOST_LEARNED_IDS = 2000;

const learnedIdsPath = (state: string): string => join(keptFolder(state), 'learned.txt');

/** The ids of the facts that have been learned, oldest first. One that has no file any more is one the owner removed. */
export function readLearnedIds(state: string): string[] {
  return readRegular(learnedIdsPath(state))?.toString().match(/\w+/g) ?? [];
}

export function writeLearnedIds(state: string, ids: string[]): void {
  const lines = ids.slice(-MOST_LEARNED_IDS).map((id) => `${id}\n`);
  writeDurably(learnedIdsPath(state), lines.join(''));
}
