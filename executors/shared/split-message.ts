/** Telegram's limit. Counting UTF-16 units is safe however it counts. */
export const MESSAGE_LIMIT = 4096;

function cutIn(text: string, limit: number): number {
  const window = text.slice(0, limit);
  const gap = ['\n', ' '].map((separator) => window.lastIndexOf(separator) + 1).find((end) => end > limit * 0.75);
  // Segmenting keeps an emoji whole, and not only its surrogate pair.
  const boundary = (): number => new Intl.Segmenter().segment(text.slice(0, limit + 32)).containing(limit)?.index ?? 0;
  return gap ?? (boundary() || limit - Number(/[\ud800-\udbff]$/.test(window)));
}

/** Joined, the parts are the text again, less any part that is only white space, which Telegram refuses. */
export function splitMessage(text: string, limit = MESSAGE_LIMIT): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > limit) {
    const cut = cutIn(rest, limit);
    parts.push(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  return [...parts, rest].filter((part) => part.trim());
}
