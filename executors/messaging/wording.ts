import { anyOf, startsWith } from '../shared/wording.ts';
import type { Wording } from '../traits.ts';
import { SENDING_FILE, SENDING_FILE_TO } from './understand.ts';

const TELLING_VERBS = anyOf(
  'tell remind notify ping send_(?:a_)?(?:quick_)?(?:message|note|reminder) (?:send|drop)_(?:the_)?\\w+_an?_(?:quick_)?(?:message|msg|note) let_(?:the_)?\\w+_know',
);

export const WORDING: Wording[] = [
  { strength: 'phrase', pattern: SENDING_FILE },
  { strength: 'phrase', pattern: SENDING_FILE_TO },
  { strength: 'verb', pattern: startsWith(TELLING_VERBS) },
  {
    strength: 'verb',
    pattern:
      /^(?:message|msg|text|send)(?: to)? (?:the )?\S+(?::| that | saying | ["“])|^(?:message|msg|text) (?:me|the|team)\b/,
  },
];
