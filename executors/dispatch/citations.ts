/** The files and lines that an answer points at. */

export interface Cited {
  path: string;
  line?: number;
}

const FILE = String.raw`(?<![\w:/.@-])((?:\.{0,2}/)?(?:[\w@.-]+/)*[\w@.-]*\.[A-Za-z]\w{0,9})`;
const AT_LINE = new RegExp(String.raw`${FILE}[\x60*]*(?::|#L|,? \(?lines? )(\d+)(?:[-–]L?(\d+))?`, 'g');
/** Without a line, only a path through a folder, to a file with a usual ending, is taken for a citation. */
const PATH =
  /(?<![\w:/.@-])((?:[\w.-]+\/)+[\w.-]+\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|c|h|cc|cpp|cs|php|sh|md|json|ya?ml|toml|sql|css|html))\b/g;
const NOT_A_FILE = /(^|\/)(node|vue|next|react)\.js$|^[\w.-]+\.(com|org|net|io|dev|local|internal)(\/|$)/i;

function inText(text: string): Cited[] {
  const prose = text.replace(/\b[a-z]+:\/\/\S+/g, '');
  const lines = [...prose.matchAll(AT_LINE)].map(([, path = '', first, last]) => ({
    path,
    line: Number(last ?? first),
  }));
  return [...lines, ...[...prose.matchAll(PATH)].map(([, path = '']) => ({ path }))].filter(
    ({ path }) => !NOT_A_FILE.test(path),
  );
}

export function citationsIn(answer: unknown): Cited[] {
  if (typeof answer === 'string') return inText(answer);
  if (!answer || typeof answer !== 'object') return [];
  const { file, filename, file_path, path, line, line_number, start_line, end_line, ...rest } = answer as Record<
    string,
    unknown
  >;
  const at = [end_line, line, line_number, start_line]
    .map((value) => Number(value ?? Number.NaN))
    .find(Number.isFinite);
  // A `path` with no line may be a route or a key.
  const named = file ?? filename ?? file_path ?? (at === undefined ? undefined : path);
  const own =
    typeof named === 'string' && named && !/:\d+/.test(named)
      ? [{ path: named, line: at }]
      : citationsIn(named ?? path);
  return [...own, ...Object.values(rest).flatMap(citationsIn)];
}
