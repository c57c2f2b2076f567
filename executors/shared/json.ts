/** An escaped quote opens no string, or one that is never closed would be read again from each of its escaped quotes. */
const STRING = /(?<!\\)"[^"\\]*(?:\\.[^"\\]*)*"/s;
const STRING_OR_BRACKET = new RegExp(String.raw`${STRING.source}|[[\]{}]`, 'gs');
const STRING_OR_TRAILING_COMMA = new RegExp(String.raw`(${STRING.source})|,(?=\s*[}\]])`, 'gs');

/** The end of the bracketed value that starts at `start`, or -1. */
function endOfValue(text: string, start: number): number {
  const tokens = STRING_OR_BRACKET;
  tokens.lastIndex = start;
  for (let depth = 0, token = tokens.exec(text); token; token = tokens.exec(text)) {
    if ('[{'.includes(token[0])) depth++;
    else if (']}'.includes(token[0]) && --depth === 0) return tokens.lastIndex;
  }
  return -1;
}

function parsed(text: string): unknown[] {
  for (const variant of [() => text, () => text.replace(STRING_OR_TRAILING_COMMA, '$1')]) {
    try {
      return [JSON.parse(variant())];
    } catch {}
  }
  return [];
}

export const withoutReasoning = (reply: string): string =>
  reply.replace(/^[\s\S]*<\/(think|thinking|reasoning)>|<(think|thinking|reasoning)>[\s\S]*$/gi, '');

/** Each whole JSON value in a reply, the last first. Nothing inside a value that was cut short is taken for the whole. */
export function jsonValuesIn(reply: string): unknown[] {
  const whole = parsed(reply.trim());
  if (whole.length) return whole;
  const text = withoutReasoning(reply).slice(0, 1_000_000);
  const values = parsed(text.trim().replace(/^```\w*|```$/g, ''));
  const opening = /\{\s*["}]|\[\s*[-\d"[{\]tfn]/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfValue(text, match.index);
    if (end < 0) break;
    values.push(...parsed(text.slice(match.index, end)));
    opening.lastIndex = end;
  }
  return values.reverse();
}
