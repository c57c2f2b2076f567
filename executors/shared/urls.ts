import { trimEndMatching } from './trim.ts';

const URL_PATTERN = /\bhttps?:\/\/[^\s<>"`]+/g;
const PUNCTUATION = /[.,;:!?']/;
const PUNCTUATION_OR_BRACKET = /[.,;:!?')\]]/;

/** A closing bracket belongs to the URL only if the URL has an opening parenthesis. */
const trimPunctuation = (url: string): string =>
  trimEndMatching(url, url.includes('(') ? PUNCTUATION : PUNCTUATION_OR_BRACKET);

/** The URLs in a sentence, without the punctuation that follows them. */
export function urlsIn(text: string): string[] {
  const urls = text.match(URL_PATTERN) ?? [];
  return urls.map(trimPunctuation);
}

export const withoutUrls = (text: string): string => text.replace(URL_PATTERN, '');
