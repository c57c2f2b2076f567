/** Chooses an executor from how a request is put: by its leading verb or its being a question, not by words within it. */
import type { Data } from '../../schemas/index.ts';
import { oneLine } from '../base/text.ts';

const words = (list: string): string => `(?:${list.trim().split(/\s+/).join('|').replaceAll('_', ' ')})\\b`;
const starting = (pattern: string): RegExp => new RegExp(`^${pattern}`);

const COURTESY =
  /^(?:(?:please|pls|kindly|hey|hi|ok|okay|now|also|then|and|just|todo|task|urgent|let['’]?s|try to|help me(?: to)?|go and|(?:can|could|would|will) you|(?:i|we)(?: need|['’]d like| would like| want)(?: you)? to|we should)\b[\s,:!]*)+/i;

const PROSE = words('summary overview report digest briefing list comparison explanation recap rundown');
const SITE = '.*(?:https?://|www\\.)';

const RULES: [executor: string, pattern: RegExp][] = [
  ['research', starting(`(?:tell|show|give) (?:me|us) (?!a screenshot)`)],
  ['browser', starting(`(?:(?:take|grab|get|capture|give me|show me) (?:a )?)?screenshot\\b`)],
  ['browser', starting(words('open visit browse go_to navigate click log_?in sign_?in fill submit') + SITE)],
  ['messaging', starting(words('tell remind notify ping send_(?:a_)?(?:message|note|reminder) let_\\w+_know'))],
  ['messaging', starting(`(?:message|text|send)(?: to)? (?:the )?\\S+:|^(?:message|text) (?:me|the)\\b`)],
  [
    'research',
    starting(
      words('what why how where when which who whose is are was were does did do_(?:i|we|you|they) can should has'),
    ),
  ],
  [
    'research',
    starting(
      `${words('write make create prepare compile build produce generate')}(?: me| up)?(?: an?| the)?(?: \\w+)? ${PROSE}(?: of| on| about| for| from|$)`,
    ),
  ],
  ['code', starting(`(?:find|investigate|reproduce|diagnose)\\b.* and (?:fix|remove|patch)\\b`)],
  [
    'research',
    starting(
      words(
        'summari[sz]e sum_up explain describe research find look search compare list define read recap outline quote',
      ),
    ),
  ],
  [
    'dispatch',
    starting(
      words(
        'review audit critique assess analy[sz]e evaluate investigate diagnose draft translate proofread brainstorm triage',
      ),
    ),
  ],
  ['research', /^[^.!\n]*\?\s*$(?<!^(?:fix|add|implement|refactor|update|remove|rename|write|make)\b.*)/],
  // As a commit's subject is often written: "feat(export): add CSV".
  ['code', starting(`${words('feat fix perf refactor chore docs test build ci style revert')}(?:\\([^)]*\\))?!?:`)],
  [
    'code',
    starting(
      words(`fix repair implement refactor add remove delete drop rename upgrade update bump migrate debug patch port
        optimi[sz]e speed_up replace revert rewrite change convert extract move split merge clean_?up tidy simplify
        make build write create handle support resolve correct improve increase reduce enable disable document
        format lint deprecate set_?up configure prevent stop ensure use switch allow get_.*_(?:pass|passing|green|working)`),
    ),
  ],
  [
    'code',
    /\b(?:tests?|build|ci|lint\w*) (?:is |are |keeps? )?(?:fail|broke|flak|red\b)|\b(?:crashes|throws|segfaults|is broken)\b|^bug\b/,
  ],
];

/** The request without the politeness that leads up to it. */
export const imperative = (text: string): string => text.replace(/^[\s#>*-]+/, '').replace(COURTESY, '');

/** Undefined if the wording does not say. */
export function executorFor(text: string): string | undefined {
  const request = imperative(text.slice(0, 500)).toLowerCase();
  const firstLine = request.split('\n')[0] ?? '';
  return RULES.find(([, pattern]) => pattern.test(firstLine))?.[0];
}

/** What a request says of its kind, apart from its words. */
export type Signs = { checks?: string[]; agent?: string | null; input?: Data };

export const callsForAgent = ({ checks = [], agent, input }: Signs): boolean =>
  checks.length > 0 || Boolean(agent) || input?.repeat !== undefined;

/**
 * A check or an agent makes it code if the wording does not say, and an agent makes a question dispatch. Against other
 * wording a check decides nothing, and the request is refused: "search is slow" may be a question or a bug.
 */
export function executorByWording(text: string, signs: Signs): string | undefined {
  const worded = executorFor(text);
  if (worded === 'research' && signs.agent && !signs.checks?.length) return 'dispatch';
  return worded ?? (callsForAgent(signs) ? 'code' : undefined);
}

/** "Find out why, fix it, then tell the team" asks for several kinds of work. A message's own words do not count. */
export function isCompound(text: string): boolean {
  if (executorFor(text) === 'messaging' || /\?\s*$/.test(text)) return false;
  const clauses = text.slice(0, 2000).split(/[,;.]\s+|\n|\s(?:and then|then|and)\s/);
  return new Set(clauses.flatMap((clause) => executorFor(clause) ?? [])).size > 1;
}

const openingOf = (text: string): string[] =>
  imperative(text.slice(0, 200))
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.filter((word) => !/^(a|an|the|my|our)$/.test(word))
    .slice(0, 2) ?? [];

/** An executor is chosen by one of its examples if the request opens with the same two words. */
export function byExample(
  text: string,
  executors: Iterable<{ name: string; examples?: readonly string[] }>,
): string | undefined {
  const opening = openingOf(text);
  return [...executors].find(({ examples }) =>
    examples?.some((example) => openingOf(example).every((word, index) => word === opening[index])),
  )?.name;
}

export const titleOf = (text: string): string =>
  oneLine(
    text
      .replace(/^\s*#+\s+/, '')
      .trimStart()
      .split('\n')[0] ?? '',
    80,
  );
