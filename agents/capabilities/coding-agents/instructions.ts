/** Gathers a project's instructions for agents, such as AGENTS.md, so that each agent gets them in its brief. */

import { dirname, join } from 'node:path';
import { INSTRUCTION_FILES, RULES_FOLDER } from '../../../executors/shared/instruction-files.ts';
import { decodeText } from '../../../schemas/text.ts';
import { clip } from '../../base/text.ts';
import type { Adapter } from './adapter.ts';
import { type InstructionSource, isAbsoluteImport, MARKDOWN, OWNERS_SOURCE } from './instruction-sources.ts';

const LONGEST_FILE = 32_000;
const LONGEST_IN_ALL = 64_000;
const MOST_PATHS = 200;

/** As Claude Code and Gemini CLI write an import: `@docs/style.md`, outside code. */
const IMPORT = /(?<=^|\s)@([\w.~/-]{1,300}\w)/g;
const FENCE = /^ {0,3}(?:```|~~~)/m;

export interface InstructionFile {
  path: string;
  text: string;
}

export interface Instructions {
  /** The more general come first. */
  files: InstructionFile[];
  /** A sentence for each file that was cut or left out. */
  omissions: string[];
}

/** Other files that a text mentions in this way are left for the agent to open. */
function importsIn(text: string): string[] {
  const prose = text.split(FENCE).filter((_, index) => index % 2 === 0);
  const withoutCode = prose.join('\n').replace(/`[^`\n]{0,500}`/g, '');
  return [...withoutCode.matchAll(IMPORT)].map(([, path = '']) => path).filter((path) => MARKDOWN.test(path));
}

/** Claude Code and Gemini CLI would load a file again if their brief named it with the sign. */
function withoutImportSigns(text: string): string {
  const imports = new Set(importsIn(text));
  return text.replace(IMPORT, (written, path) => (imports.has(path) ? `[${path}]` : written));
}

const holdsOnlyImports = ({ text, imports }: { text: string; imports: string[] }): boolean =>
  imports.length > 0 && !text.replace(IMPORT, '').trim();

/** The top, and each folder from there down to `prefix`. */
function foldersDownTo(prefix: string): string[] {
  const names = prefix.split('/').filter(Boolean);
  return ['', ...names.map((_, index) => names.slice(0, index + 1).join('/'))];
}

/** Undefined if the file is missing or empty. `imports` are paths from the top. */
async function readText(
  source: Pick<InstructionSource, 'read'>,
  path: string,
): Promise<{ text: string; imports: string[] } | { refusal: string } | undefined> {
  const file = await source.read(path);
  if (!file || 'refusal' in file) return file;
  const text = decodeText(file.bytes).trim();
  if (text.includes('\0')) return { refusal: 'it is not text' };
  const imports = importsIn(text).map((name) => (isAbsoluteImport(name) ? name : join(dirname(file.path), name)));
  return text ? { text, imports } : undefined;
}

/** Reads these files and all that they import. A text that is in `taken` is passed over, whatever its name. */
async function readWithImports(
  source: Pick<InstructionSource, 'read'>,
  paths: string[],
  taken: Set<string>,
): Promise<Instructions> {
  const found: Instructions = { files: [], omissions: [] };
  const visited = new Set<string>();
  const queue = [...paths];
  for (let path = queue.shift(); path !== undefined; path = queue.shift()) {
    const file = visited.has(path) ? undefined : await readText(source, path);
    visited.add(path);
    if (file && 'refusal' in file) {
      found.omissions.push(`${path} is left out, since ${file.refusal}.`);
    } else if (file && !taken.has(file.text)) {
      taken.add(file.text);
      if (!holdsOnlyImports(file)) found.files.push({ path, text: withoutImportSigns(file.text) });
      queue.unshift(...file.imports.slice(0, MOST_PATHS));
    }
    if (visited.size < MOST_PATHS || !queue.length) continue;
    found.omissions.push(`${queue[0]} and the files after it are left out, since only ${MOST_PATHS} are looked for.`);
    break;
  }
  return found;
}

/** The files nearest to the work say most about it, so they are given their room first. */
function fitInBrief({ files, omissions }: Instructions): Instructions {
  const fitted: Instructions = { files: [], omissions: [...omissions] };
  let room = LONGEST_IN_ALL;
  for (const { path, text } of files.toReversed()) {
    const length = Math.min(text.length, LONGEST_FILE, room);
    room -= length;
    if (length) fitted.files.unshift({ path, text: clip(text, length) });
    if (length < text.length)
      fitted.omissions.push(`Only ${length} of the ${text.length} characters of ${path} fit in the brief.`);
  }
  return fitted;
}

interface AgentsHabits extends Pick<Adapter, 'readsItself' | 'overrideFile'> {
  /** The absolute path of the owner's own instructions, for all projects. */
  ownersFile?: string;
}

async function filesIn(source: InstructionSource, folder: string, overrideFile?: string): Promise<string[]> {
  const override = overrideFile && (await source.read(join(folder, overrideFile))) ? overrideFile : undefined;
  const names = INSTRUCTION_FILES.map((name) => (name === 'AGENTS.md' && override ? override : name));
  const rules = await source.list(join(folder, RULES_FOLDER));
  return [...names.map((name) => join(folder, name)), ...rules.filter((path) => MARKDOWN.test(path))];
}

export async function gatherInstructions(
  source: InstructionSource,
  { readsItself = [], overrideFile, ownersFile }: AgentsHabits = {},
): Promise<Instructions> {
  const folders = foldersDownTo(source.prefix);
  const taken = new Set<string>();
  const loadedByAgent = folders.flatMap((folder) => readsItself.map((name) => join(folder, name)));
  await readWithImports(source, loadedByAgent, taken);

  const paths: string[] = [];
  for (const folder of folders) paths.push(...(await filesIn(source, folder, overrideFile)));
  const owners = await readWithImports(OWNERS_SOURCE, ownersFile ? [ownersFile] : [], taken);
  const projects = await readWithImports(source, paths, taken);
  return fitInBrief({
    files: [...owners.files, ...projects.files],
    omissions: [...owners.omissions, ...projects.omissions],
  });
}

/** The path is quoted in a tag because aider takes a bare file name as a request to edit that file. */
export function describeInstructions({ files, omissions }: Instructions): string {
  const quoted = files.map(({ path, text }) => `<instructions file=${JSON.stringify(path)}>\n${text}\n</instructions>`);
  return [...quoted, ...omissions].join('\n\n');
}
