/** Telegram's limit, in UTF-16 units. A text never has more characters than units, so this errs on the safe side. */
export const MESSAGE_LIMIT = 4096;

/** Where to end the first part: after a late line break or space, or else between two characters. */
function findCut(text: string, limit: number): number {
  const longestPart = text.slice(0, limit);
  for (const separator of ['\n', ' ']) {
    const end = longestPart.lastIndexOf(separator) + 1;
    if (end > limit * 0.75) return end;
  }
  // Segmenting keeps an emoji of several code points whole.
  const graphemes = new Intl.Segmenter().segment(text.slice(0, limit + 32));
  const graphemeStart = graphemes.containing(limit)?.index ?? 0;
  if (graphemeStart > 0) return graphemeStart;
  const splitsSurrogatePair = /[\ud800-\udbff]$/.test(longestPart);
  return splitsSurrogatePair ? limit - 1 : limit;
}

/** Joined, the parts are the text again, less any part that is only white space, which Telegram refuses. */
export function splitMessage(text: string, limit = MESSAGE_LIMIT): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > limit) {
    const cut = findCut(rest, limit);
    parts.push(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  return [...parts, rest].filter((part) => part.trim());
}
