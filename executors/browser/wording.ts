import { anyOf, startsWith } from '../shared/wording.ts';
import type { Wording } from '../traits.ts';

const BROWSING_VERBS = anyOf('open visit browse go_to navigate click log_?in sign_?in fill submit');

export const WORDING: Wording[] = [
  { strength: 'verb', pattern: /^(?:(?:take|grab|get|capture|give me|show me) (?:a )?)?screenshot\b/ },
  { strength: 'verb', pattern: startsWith(`${BROWSING_VERBS}.*(?:https?://|www\\.)`) },
];
