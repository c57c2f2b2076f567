/** The one reader of the YAML and JSON that people write. */
import { realpathSync } from 'node:fs';
import { YAMLException } from 'js-yaml';
import type { SchemaName, Shapes } from '../../schemas/index.ts';
import { decodeText } from '../../schemas/text.ts';
import { ifPresent, readRegular } from '../base/disk.ts';
import { type LoopError, usageError } from '../base/errors.ts';
import { clip } from '../base/text.ts';
import { conform } from '../base/validation.ts';
import { isObject } from '../base/values.ts';
import type { Fault } from '../base/violations.ts';
import { MAX_DEPTH } from './aliases.ts';
import { findDamage, lineAt } from './damage.ts';
import { lineOf } from './locate.ts';
import { loadYaml } from './yaml.ts';

export const MAX_BYTES = 2 ** 20;

/** In these, a top-level key that starts with `x-` is only a place to keep anchors, as it is in a Compose file. */
const WITH_SPARE_KEYS: SchemaName[] = ['policies-config', 'loops-config', 'agents-config', 'request', 'manifest'];

/** A hint for each of the parser's reasons. The first that matches is used. */
const REMEDIES: [RegExp, string][] = [
  [/own anchor/, 'A value cannot hold itself. Move the shared part to an anchor of its own.'],
  [/aliases add/, 'Use fewer aliases, or make smaller what they repeat.'],
  [/aliases nest/, `Nest at most ${MAX_DEPTH} levels deep, counting what each alias stands for.`],
  [/alias/i, 'Define the anchor with &name before *name, or put quotes around a value that starts with *.'],
  [/merge/, 'Give << a mapping or a list of mappings, such as *name or [*one, *two].'],
  [/several documents/, 'Keep one to a file.'],
  [/\btab/i, 'Indent with spaces.'],
  [/duplicate/i, 'Keep one of the two.'],
  [/depth|nest/i, `Nest at most ${MAX_DEPTH} levels deep.`],
  [/./, 'Check the indentation, brackets and quotes there. A value that holds ": " or " #" needs quotes.'],
];

function dropSpareKeys(value: unknown): void {
  if (!isObject(value)) return;
  for (const key of Object.keys(value)) {
    if (key.startsWith('x-')) delete value[key];
  }
}

export class UserDocument {
  readonly text: string;
  /** False for plain text, which has no keys whose lines an error could name. */
  private isParsed = false;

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
    const damage = findDamage(this.text, bytes);
    if (damage) throw this.errorAt(lineAt(this.text, damage.offset), damage.message, damage.hint);
  }

  /** An empty file is an empty mapping. */
  parse(): unknown {
    try {
      const value = loadYaml(this.text);
      this.isParsed = true;
      return value;
    } catch (error) {
      if (error instanceof YAMLException) throw this.syntaxError(error);
      throw error;
    }
  }

  /** Repairs `value` in place where its meaning is plain, and throws if it still does not fit the schema. */
  as<Name extends SchemaName>(name: Name, value: unknown = this.parse()): Shapes[Name] {
    if (WITH_SPARE_KEYS.includes(name)) dropSpareKeys(value);
    const fault = conform(name, value);
    if (fault) throw this.error(fault);
    // `conform` has checked it.
    return value as Shapes[Name];
  }

  error({ path, message, hint }: Fault): LoopError {
    const line = this.isParsed ? lineOf(this.text, path) : 1;
    return this.errorAt(line, message, hint);
  }

  private syntaxError({ reason, mark }: YAMLException): LoopError {
    const conflict = this.text.search(/^(<{7}|>{7}) /m);
    if (conflict >= 0) return this.errorAt(lineAt(this.text, conflict), 'it holds merge markers.', 'Finish the merge.');
    if (this.text.trimStart().startsWith('```')) {
      return this.errorAt(1, 'it is wrapped in a Markdown code fence.', 'Remove the lines that start with ```.');
    }
    const hint = REMEDIES.find(([pattern]) => pattern.test(reason))?.[1] ?? '';
    const line = (mark?.line ?? 0) + 1;
    return this.errorAt(line, `${clip(reason, 200)}.`, hint);
  }

  private errorAt(line: number, message: string, hint: string): LoopError {
    return usageError(this.code, `${this.file}:${line}: ${message}`, hint);
  }
}

/** For a file that the user names or keeps, which may be reached through a link. Undefined if there is none. */
export function readUserFile(path: string): Buffer | null | undefined {
  return ifPresent(() => readRegular(realpathSync(path), MAX_BYTES));
}
