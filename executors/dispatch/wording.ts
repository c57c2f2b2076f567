import { anyOf, startsWith } from '../shared/wording.ts';
import type { Wording } from '../traits.ts';

const JUDGING_VERBS = anyOf(
  'review audit critique assess analy[sz]e evaluate investigate diagnose draft translate proofread brainstorm triage',
);

export const WORDING: Wording[] = [{ strength: 'verb', pattern: startsWith(JUDGING_VERBS) }];
