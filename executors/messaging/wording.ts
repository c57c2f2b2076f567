import { anyOf, startsWith } from '../shared/wording.ts';
import type { Wording } from '../traits.ts';

const TELLING_VERBS = anyOf('tell remind notify ping send_(?:a_)?(?:message|note|reminder) let_\\w+_know');

export const WORDING: Wording[] = [
  { strength: 'verb', pattern: startsWith(TELLING_VERBS) },
  { strength: 'verb', pattern: /^(?:message|text|send)(?: to)? (?:the )?\S+:|^(?:message|text) (?:me|the)\b/ },
];
