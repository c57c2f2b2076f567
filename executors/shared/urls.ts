import { trimEndMatching } from './trim.ts';

/** The URLs in a sentence, without the punctuation that follows them. */
export const urlsIn = (text: string): string[] =>
  (text.match(/\bhttps?:\/\/[^\s<>"`]+/g) ?? []).map((url) =>
    trimEndMatching(url, url.includes('(') ? /[.,;:!?']/ : /[.,;:!?')\]]/),
  );
