/** Reads, from the words of a request, which page it names and what it wants done there. */
import { urlsIn } from '../shared/urls.ts';

const ADDRESS = /(?<!\S)\S*(:\/\/|www\.)\S+/;
const URLS = /(?<!\S)\S+:\/\/\S+/g;
/** With its address taken out, a request that only asks to look. */
const ONLY_LOOKS =
  /^(\W|\b(please|take|grab|get|capture|a|an|the|of|me|show|give|send|screen ?(?:shot|grab|cap)|snapshot|what|does|looks?|like|page|site|at|open|visit|browse|go|to|and|it)\b)*$/i;
const ACTING_VERBS = /\b(click|fill|submit|log ?in|sign ?(in|up)|type|buy|order|book)\b/i;
/** How the text starts that is made up for a request that gave only an input. */
const GENERATED_TEXT = 'browser: {';

export function findPageUrl(text: string): string | undefined {
  const [url] = urlsIn(text);
  if (url) return url;
  const address = /\bwww\.\S*\w/.exec(text)?.[0];
  return address && `https://${address}`;
}

/** Whether it asks for more than a look at the page. */
export function statesGoal(text: string): boolean {
  return !text.startsWith(GENERATED_TEXT) && !ONLY_LOOKS.test(text.replace(ADDRESS, ''));
}

export const asksToAct = (text: string): boolean => ACTING_VERBS.test(text.replace(URLS, ''));
