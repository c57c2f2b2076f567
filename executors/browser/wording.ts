import { anyOf, startsWith } from '../shared/wording.ts';
import type { Wording } from '../traits.ts';

const BROWSING_VERBS = anyOf('open visit browse go_(?:to|on|onto) navigate click log_?in sign_?in fill submit');

export const WORDING: Wording[] = [
  {
    strength: 'verb',
    pattern:
      /^(?:(?:take|grab|get|capture|give me|show me|send me|get me) (?:me )?(?:a |an? \w+ )?)?(?:screen ?(?:shot|grab|cap)|snapshot of https?:)/,
  },
  { strength: 'phrase', pattern: /^(?:show me )?what (?:does )?https?:\S+ looks? like\b/ },
  { strength: 'verb', pattern: startsWith(`${BROWSING_VERBS}.*(?:https?://|www\\.)`) },
];
