/** Joins the lines of a paragraph that was wrapped to fit a page or a mail window. */

/** A bullet or a number that starts an item of a list. */
export const LIST_MARKER = /^([•◦▪‣●■*\uf0b7\uf0a7]\s*|[-–] |\(?(\d{1,2}|[a-z])[.)] )/;

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\u3000-\u303fー\uff00-\uff65]/u;
const WORD = /[\p{L}\p{M}]+(?:[-‐][\p{L}\p{M}]+)*/gu;
const BROKEN_WORD = /([\p{L}\p{M}\d-]+)[-‐]$/u;
const FIRST_WORD = /^[\p{L}\p{M}\d-]+/u;
/** These keep their hyphen before nearly any word. */
const HYPHENATED_PREFIX = /^(self|well|non|half|cross|third|\p{L})$/u;
/** As in "pre- and post-war". */
const CONJUNCTION = /^(and|or|und|oder|och|og|bzw)$/;

/** A space, unless the script has none between words. */
export function spaceBetween(before: string, after: string): string {
  const isUnspaced = UNSPACED.test(before.slice(-1)) && UNSPACED.test(after.slice(0, 1));
  return isUnspaced ? '' : ' ';
}

export const endsWithHyphen = (line: string): boolean => /\S[-‐\xad]$/.test(line.slice(-2));

/** The words of a text in lower case, without the pieces on either side of a hyphen at a line's end. */
export function wholeWordsOf(lines: string[]): Set<string> {
  const words = new Set<string>();
  let isContinued = false;
  for (const line of lines) {
    const found = line.toLowerCase().match(WORD) ?? [];
    const isBroken = endsWithHyphen(line);
    for (const word of found.slice(isContinued ? 1 : 0, isBroken ? -1 : undefined)) words.add(word);
    isContinued = isBroken;
  }
  return words;
}

/** What stands between two pieces of a word. How the document spells it elsewhere is the best evidence. */
function jointOf(head: string, tail: string, words: Set<string>): string {
  const first = head.toLowerCase();
  const second = tail.toLowerCase();
  if (words.has(first + second)) return '';
  if (words.has(`${first}-${second}`)) return '-';
  if (CONJUNCTION.test(tail)) return '- ';
  const startsName = /^\p{Lu}/u.test(tail) && /\p{Ll}/u.test(head + tail);
  const followsAcronym = /\p{Lu}{2}$/u.test(head) && /^\p{Ll}/u.test(tail);
  if (startsName || followsAcronym || /[\d-]/.test(head + tail) || HYPHENATED_PREFIX.test(first)) return '-';
  const areBothWords = [first, second].every((piece) => piece.length > 3 && words.has(piece));
  return areBothWords ? '-' : '';
}

/** Mends words that are broken at a line's end. `words` come from `wholeWordsOf`. */
export function joinLines(lines: string[], words: Set<string>): string {
  let joined = '';
  let last = lines[0] ?? '';
  for (const line of lines.slice(1)) {
    const head = BROKEN_WORD.exec(last.slice(-60))?.[1];
    const tail = FIRST_WORD.exec(line)?.[0];
    if (head && tail) joined += last.slice(0, -1) + jointOf(head, tail, words);
    else if (last.endsWith('\xad')) joined += last.slice(0, -1);
    else joined += last + spaceBetween(last, line);
    last = line;
  }
  return joined + last;
}
