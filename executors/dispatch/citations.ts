/** The files and lines that an answer points at. */
import { isObject } from '../shared/is-object.ts';

export interface Cited {
  path: string;
  line?: number;
}

/** A path that ends in an extension. */
const FILE = String.raw`(?<![\w:/.@-])((?:\.{0,2}/)?(?:[\w@.-]+/)*[\w@.-]*\.[A-Za-z]\w{0,9})`;
/** `a.ts:3`, `a.ts#L3-L5` or `a.ts (lines 3–5)`, perhaps with the file in backticks or bold. */
const FILE_AND_LINES = new RegExp(String.raw`${FILE}[\x60*]*(?::|#L|,? \(?lines? )(\d+)(?:[-–]L?(\d+))?`, 'g');
/** Without a line, only a path through a folder, to a file with a usual ending, is taken for a citation. */
const BARE_PATH =
  /(?<![\w:/.@-])((?:[\w.-]+\/)+[\w.-]+\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|c|h|cc|cpp|cs|php|sh|md|json|ya?ml|toml|sql|css|html))\b/g;
/** The names of frameworks and of hosts. */
const NOT_A_FILE = /(^|\/)(node|vue|next|react)\.js$|^[\w.-]+\.(com|org|net|io|dev|local|internal)(\/|$)/i;
const URLS = /\b[a-z]+:\/\/\S+/g;

/** Of a range of lines, the last is given, since the range exists if that line does. */
function citationsInText(text: string): Cited[] {
  const prose = text.replace(URLS, '');
  const cited: Cited[] = [];
  for (const [, path = '', firstLine, lastLine] of prose.matchAll(FILE_AND_LINES)) {
    cited.push({ path, line: Number(lastLine ?? firstLine) });
  }
  for (const [, path = ''] of prose.matchAll(BARE_PATH)) cited.push({ path });
  return cited.filter(({ path }) => !NOT_A_FILE.test(path));
}

function firstNumberIn(values: unknown[]): number | undefined {
  const given = values.filter((value) => value !== undefined && value !== null);
  return given.map(Number).find(Number.isFinite);
}

/** Not empty, and without a line of its own, as `a.ts:3` has. */
const isPlainPath = (value: unknown): value is string =>
  typeof value === 'string' && value !== '' && !/:\d+/.test(value);

/** Reads the fields in which agents usually give a file and a line, and searches all the others. */
function citationsInObject(object: Record<string, unknown>): Cited[] {
  const { file, filename, file_path, path, line, line_number, start_line, end_line, ...others } = object;
  const citedLine = firstNumberIn([end_line, line, line_number, start_line]);
  // A `path` with no line may be a route or a key.
  const pathWithLine = citedLine === undefined ? undefined : path;
  const citedFile = file ?? filename ?? file_path ?? pathWithLine;
  const own = isPlainPath(citedFile) ? [{ path: citedFile, line: citedLine }] : citationsIn(citedFile ?? path);
  return [...own, ...Object.values(others).flatMap(citationsIn)];
}

export function citationsIn(answer: unknown): Cited[] {
  if (typeof answer === 'string') return citationsInText(answer);
  return isObject(answer) ? citationsInObject(answer) : [];
}
