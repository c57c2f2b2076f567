/** A home knows only its own secrets and the well-known kinds. Any other can be told only by the words around it. */

import { anyOf } from './any-of.ts';

const SECRET =
  '(?:pass(?:word|wd|phrase|code)|secret|token|(?:api|access|private|licen[cs]e)[ _-]?key|_key|credentials?|\\bpin|\\blogin)\\b';

/** Words that often mean something else, as in "the tests pass" and "the primary key". */
const LOOSE_SECRET =
  '(?:(?<!\\b(?:tests?|checks?|builds?|ci|i|we|you|it|they|to|should|must|not|always|never) )(?<![a-z])pass' +
  '|(?<!\\b(?:primary|foreign|sort|cache|config) )\\bkeys?|(?<![a-z])(?:pwd?|creds|otp|psk))\\b';

const GIVES_SECRET = anyOf(
  `${SECRET}(?:(?:[^.?]|\\.\\w){0,60}?(?:\\bis\\b|\\bare\\b|[:=?])| \\S*\\d)`,
  `${LOOSE_SECRET}(?:(?: (?:for|to|of|on)(?: \\S+){1,3})?(?: is | are |: )| [a-z]+\\d)`,
  `\\b(?:as|is) (?:the|our|my|a|an|its) (?:\\w+ )?${SECRET}`,
  // A variable or an option that is given a value.
  '(?:pass|pwd|secret|token|key|cred|auth(?!or)|(?<![a-z])(?:pw|pin|pat|dsn)(?![a-z]))\\w*=',
  '--[\\w-]*(?:pass(?:word|wd|phrase)?|secret|token|key) \\S',
  '\\b(?:sshpass|mysql\\w*)\\b.* -p ?\\S| (?:-u|--user) \\S+:\\S',
  '://[^\\s/]+:\\S+@|\\bbearer \\S|(?=[a-z]*\\d)[a-z\\d]{24}',
);

const NAMES_SECRET = anyOf(SECRET, LOOSE_SECRET);

export const isWordedAsSecret = (text: string): boolean => GIVES_SECRET.test(text);

/** An answer to such a question may be a secret with no word around it. */
export const mayAskForSecret = (question: string): boolean => NAMES_SECRET.test(question) || isWordedAsSecret(question);
