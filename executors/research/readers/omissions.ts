/** The sentences that say what a document holds and its text lacks. */
import { some } from '../../shared/check.ts';

/** "Page 3 has no text." or "Pages 3, 4 have no text.", or nothing if there are no numbers. */
export function withoutText(unit: 'Page' | 'Slide', numbers: number[]): string[] {
  if (!numbers.length) return [];
  const listed = some(numbers.map(String));
  return [numbers.length === 1 ? `${unit} ${listed} has no text.` : `${unit}s ${listed} have no text.`];
}

/** From counts by singular noun: "Not read: 2 pictures, 1 chart." */
export function notRead(counts: Record<string, number>): string[] {
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  const listed = present.map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`);
  return listed.length ? [`Not read: ${listed.join(', ')}.`] : [];
}

/** From the paths of an Office or OpenDocument file's parts. */
export function unreadParts(paths: string[]): string[] {
  const count = (pattern: RegExp): number => new Set(paths.filter((path) => pattern.test(path))).size;
  return notRead({
    picture: count(/(^|\/)(media|Pictures)\/[^/]+\.(png|jpe?g|gif|bmp|tiff?|webp|svg|[ew]mf)$/i),
    recording: count(/(^|\/)media\/[^/]+\.(mp[34]|m4[av]|mov|avi|wm[av]|wav)$/i),
    chart: count(/\/charts\/chart[^/]*\.xml$/),
    'embedded object': count(/\/embeddings\/(?!Microsoft_Excel)|^Object \d+(\/content\.xml)?$|afchunk[^/]*$/i),
  });
}

/** Whether it is a sentence of `notRead` with only pictures and recordings, which are common and seldom worth telling. */
export const isAboutMedia = (sentence: string): boolean =>
  /Not read: (\d+ (picture|recording)s?(, |\.))+$/.test(sentence);
