/** Finds the files that a request mentions by name, as in "How long is the notice in lease.pdf?" */
import { basename } from 'node:path';
import { isSubject, queryTerms } from '../../shared/terms.ts';
import { withoutUrls } from '../../shared/urls.ts';
import { isDocumentName } from '../readers/index.ts';
import { isGeneralWord } from '../request-words.ts';
import type { Source } from './library.ts';

const FILE_NAME = /[\p{L}\p{M}\p{N}_./-]{1,200}\.[a-z][a-z\d]{1,6}(?![a-z\d])/giu;
/** As in "a.md/b.md". */
const SLASH_BETWEEN_NAMES = /(?<=\w\.(?:md|txt|pdf|docx|xlsx|pptx|csv))\//gi;
const IN_QUESTION = /\bsummar\w+ (?:of )?(?:how|what|why|when|where|whether)\b/i;
const HAS_OTHER_CHARACTERS = /[^\p{L}\p{M}\p{N}_./-].*\./u;

const comparable = (text: string): string => text.normalize('NFC').toLowerCase();

/** Whether the name in a request is the path or its end. Chinese has no space before a name, so words may stick to it. */
function isNameOf(typed: string, path: string): boolean {
  const withoutWords = typed.replace(/^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/u, '');
  const isTypedInFull = /^(?:\.\.)?\//.test(typed) && typed.endsWith(`/${path}`);
  const endsPath = (name: string): boolean => `/${path}`.endsWith(`/${name.replace(/^\.?\//, '')}`);
  return (
    isTypedInFull ||
    endsPath(typed) ||
    endsPath(withoutWords) ||
    (withoutWords !== typed && typed.endsWith(basename(path)))
  );
}

const namesIn = (request: string): string[] => [...new Set(request.replace(SLASH_BETWEEN_NAMES, ' ').match(FILE_NAME))];

/** A name such as "README.md" is that of the outermost file that has it, if there are several. */
export function findMentioned(text: string, sources: Source[]): Source[] {
  const request = comparable(withoutUrls(text));
  const names = namesIn(request);
  const mentioned = sources.filter(({ kind, name }) => {
    const path = comparable(name);
    if (kind !== 'file' || !request.includes(basename(path))) return false;
    // A name with spaces in it is found only by looking for it.
    return HAS_OTHER_CHARACTERS.test(basename(path)) || names.some((typed) => isNameOf(typed, path));
  });
  const isShadowed = ({ name }: Source): boolean =>
    name.includes('/') &&
    !request.includes(comparable(name)) &&
    mentioned.some((other) => other.name === basename(name));
  return mentioned.filter((source) => !isShadowed(source));
}

/** The names in a request that look like a document's, and that are not of any of the `mentioned` sources. */
export function findMissing(text: string, mentioned: Source[]): string[] {
  const paths = mentioned.map(({ name }) => comparable(name));
  const isKnown = (typed: string): boolean =>
    paths.some((path) => isNameOf(typed, path) || (HAS_OTHER_CHARACTERS.test(path) && path.endsWith(typed)));
  return namesIn(withoutUrls(text)).filter((name) => isDocumentName(name) && !isKnown(comparable(name)));
}

/** For a request for a summary. In "our robots.txt policy" and "how robots.txt is made", the name is only a subject. */
export function isToBeSummarised(name: string, request: string): boolean {
  const [before = '', after = ''] = request.split(name);
  if (IN_QUESTION.test(before)) return false;
  const [, next = ''] = /^ (\p{L}+)/u.exec(after) ?? [];
  const describesNext = queryTerms(next).some(isSubject) && !isGeneralWord(next, request) && !next.endsWith('ly');
  return !describesNext;
}
