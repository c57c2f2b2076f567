/** The one reader of the YAML and JSON that people write. */
import { realpathSync } from 'node:fs';
import { EVENT_ID, getScalarValue, loadAll, parseEvents, YAMLException } from 'js-yaml';
import { type SchemaName, type Shapes, type Violation, violations } from '../../schemas/index.ts';
import { decodeText } from '../../schemas/text.ts';
import { type LoopError, usageError } from '../errors.ts';
import { ifPresent, readRegular } from '../store/disk.ts';
import { explain, type Fault, type Path, repair } from './explain.ts';

export const MAX_BYTES = 2 ** 20;
const MAX_DEPTH = 32;
const MAX_REPAIRS = 2000;

const REMEDIES: [RegExp, string][] = [
  [/alias/i, 'Put quotes around a value that starts with *. Aliases are not supported.'],
  [/tab/i, 'Indent with spaces.'],
  [/duplicate/i, 'Keep one of the two.'],
  [/depth|nest/i, `Nest at most ${MAX_DEPTH} levels deep.`],
  [/./, 'Check the indentation, brackets and quotes there. A value that holds ": " or " #" needs quotes.'],
];

/** The line of the value at `path`, or of the nearest thing that holds it. */
function lineOf(text: string, path: Path): number {
  const open: { keys: Path; isMapping: boolean; seen: number; key: string }[] = [];
  let [offset, depth] = [0, 0];
  for (const event of parseEvents(text, {})) {
    if (event.type === EVENT_ID.POP) open.pop();
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.ALIAS) continue;
    const parent = open.at(-1);
    if (parent && !parent.isMapping) parent.key = String(parent.seen);
    else if (parent && parent.seen % 2 === 0 && event.type === EVENT_ID.SCALAR)
      parent.key = getScalarValue(text, event);
    if (parent) parent.seen++;
    const keys = parent ? [...parent.keys, parent.key] : [];
    if (keys.length > depth && keys.every((key, index) => key.toLowerCase() === path[index]?.toLowerCase())) {
      [offset, depth] = [event.type === EVENT_ID.SCALAR ? event.valueStart : event.start, keys.length];
    }
    if (event.type !== EVENT_ID.SCALAR)
      open.push({ keys, isMapping: event.type === EVENT_ID.MAPPING, seen: 0, key: '' });
  }
  return text.slice(0, Math.max(offset, 0)).split('\n').length;
}

/** Makes `value` fit, in place, where its meaning is plain: `High` for `high`, one item for a list. Else the first fault. */
export function conform(name: SchemaName, value: unknown): Fault | null {
  const telling = ({ keyword, params }: Violation): boolean => !/Of$/.test(keyword) && params.type !== 'null';
  for (let repairs = 0; ; repairs++) {
    const all = violations(name, value);
    const found = all.some(telling) ? all.filter(telling) : all;
    // A misspelt key also shows as a missing one, and the misspelling is the better clue.
    const first = found.find(({ keyword }) => keyword !== 'required') ?? found[0];
    if (!first) return null;
    if (repairs > MAX_REPAIRS || !repair(name, value, first)) return explain(name, value, first);
  }
}

export class UserDocument {
  readonly text: string;

  /** `code` is that of every error that it raises. */
  constructor(
    readonly file: string,
    bytes: Uint8Array | null,
    private readonly code: string,
    limit = MAX_BYTES,
  ) {
    if (!bytes || bytes.length > limit) {
      throw usageError(code, `${file} is not a regular file of at most ${limit / 2 ** 20} MB.`, 'Replace it with one.');
    }
    this.text = decodeText(bytes);
    const garbled = this.text.search(/[\0\ufffd]/);
    if (garbled >= 0 && (this.text[garbled] === '\0' || !Buffer.from(bytes).includes('\ufffd'))) {
      throw this.errorAt(
        this.text.slice(0, garbled).split('\n').length,
        'this is not UTF-8 or UTF-16 text.',
        'Save it as UTF-8.',
      );
    }
  }

  /** An empty file is an empty mapping. */
  parse(): unknown {
    const conflict = /^(<{7}|>{7}) /m.exec(this.text);
    let documents: unknown[];
    try {
      // Pasting from a web page brings no-break spaces, which YAML would take for part of a key.
      const text = this.text.replace(/^[- \u00a0]*([\w-]+:[ \u00a0]+)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
      documents = loadAll(text, { maxAliases: 0, maxDepth: MAX_DEPTH }).filter((document) => document !== null);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      if (conflict)
        throw this.errorAt(
          this.text.slice(0, conflict.index).split('\n').length,
          'it holds merge markers.',
          'Finish the merge.',
        );
      const hint = REMEDIES.find(([pattern]) => pattern.test(error.reason))?.[1] ?? '';
      throw this.errorAt((error.mark?.line ?? 0) + 1, `${error.reason}.`, hint);
    }
    if (documents.length > 1) throw this.errorAt(1, 'it holds several documents.', 'Keep one to a file.');
    return documents[0] ?? {};
  }

  as<Name extends SchemaName>(name: Name, value: unknown = this.parse()): Shapes[Name] {
    const fault = conform(name, value);
    if (fault) throw this.error(fault);
    return value as Shapes[Name];
  }

  error({ path, message, hint }: Fault): LoopError {
    return this.errorAt(lineOf(this.text, path), message, hint);
  }

  private errorAt(line: number, message: string, hint: string): LoopError {
    return usageError(this.code, `${this.file}:${line}: ${message}`, hint);
  }
}

/** For a file that the user names or keeps, which may be reached through a link. Undefined if there is none. */
export function readUserFile(path: string): Buffer | null | undefined {
  return ifPresent(() => readRegular(realpathSync(path), MAX_BYTES));
}
