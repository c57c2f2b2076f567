/** Recognises edits to tests that only follow a renaming which was asked for, and so expect nothing new. */
import { diffArrays } from 'diff';
import type { Change } from '../gaming/change.ts';
import { hunksOf, isBinary } from '../gaming/lines.ts';
import type { SourceFile } from '../gaming/sources.ts';

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
/** A name that stands inside quotation marks is a value. */
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;
const VALUE = /^(?:true|false|null|nil|none|undefined|nan)$/i;
const MOST_NAMES = 5000;

const namesIn = (lines: { text: string }[]): string[] =>
  lines.flatMap(({ text }) => text.replace(STRING, '').match(NAME) ?? []).slice(0, MOST_NAMES);

const STRING_OR_SPACE = new RegExp(`(${STRING.source})|\\s+`, 'g');

/** A formatter may wrap a line anew once a name in it is longer or shorter. */
const withoutLayout = (text: string): string => text.replace(STRING_OR_SPACE, '$1');

/** From each old name to its new one. The request gives the new one, and the old one is gone from the changed code. */
function findRenames(sources: SourceFile[], request: string): Map<string, string> {
  const requested = new Set(request.match(NAME));
  const lines = sources.flatMap(({ hunks }) => hunks.flat());
  const remaining = new Set(namesIn(lines.filter(({ sign }) => sign !== '-')));
  const before = namesIn(lines.filter(({ sign }) => sign === '-'));
  const after = namesIn(lines.filter(({ sign }) => sign === '+'));
  const parts = diffArrays(before, after);
  const renames = new Map<string, string>();
  for (const [index, { removed, value }] of parts.entries()) {
    const next = parts[index + 1];
    if (!removed || !next?.added || value.length !== 1 || next.value.length !== 1) continue;
    const [old = '', current = ''] = [...value, ...next.value];
    const isNew = !before.includes(current) && !VALUE.test(current);
    if (isNew && requested.has(current) && !remaining.has(old)) renames.set(old, current);
  }
  return renames;
}

/** Such as `is_sold_out → sold_out`. Empty unless the renames are all that has changed in these tests. */
export function findFollowedRenames(change: Change, paths: string[], sources: SourceFile[], request: string): string[] {
  if (!/\brenam/i.test(request)) return [];
  const renames = findRenames(sources, request);
  const rename = (text: string): string => text.replace(NAME, (name) => renames.get(name) ?? name);
  const tests = change.files.filter(({ path }) => paths.includes(path));
  const onlyFollows = tests.every((file) => {
    const lines = hunksOf(file).flat();
    const sideOf = (other: string): string => {
      const side = lines.filter(({ sign }) => sign !== other);
      return side.map(({ text }) => withoutLayout(rename(text))).join('');
    };
    return !isBinary(file) && sideOf('+') === sideOf('-');
  });
  return onlyFollows ? [...renames].map(([old, current]) => `${old} → ${current}`) : [];
}
