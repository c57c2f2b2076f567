/** Reads from a request's words whether it is for a round, on which pull request, and why. */
import type { CodeInput } from '../../../schemas/index.ts';
import { anyOf } from '../../shared/wording.ts';
import type { Causes, PullReference } from './types.ts';

const VERBS =
  'address fix resolve handle apply repair answer implement respond_to act_on deal_with work_through take_care_of';
const TOPICS: Record<keyof Causes, string> = {
  review: anyOf(`reviews? reviewers?['’]?s? comments? feedback suggestions? nits? requested_changes`),
  ci: anyOf('ci checks? builds? workflows? pipelines? tests? lint jobs?'),
  base: anyOf('conflicts?'),
};
const TOPIC = `(?:${Object.values(TOPICS).join('|')})`;
const FILLER = anyOf(String.raw`
  the all any its my of and new latest open remaining outstanding unresolved inline code merge github actions
  failing failed broken red failures? errors? runs? @?[\w-]+['’]s ${VERBS}`);
/** Nothing but topics and the words that go with them, so that "the crash in PR #7" is not one. */
const SUBJECT = `(?=.*?\\b${TOPIC})(?:(?:${TOPIC}|${FILLER}),? ){1,12}`;
const REPOSITORY = String.raw`[\w.-]+/[\w.-]+`;
const NAMED = `(?:pr|pull request)s?(?: ?#| (?:(?<named>${REPOSITORY})#)?)`;
const LINKED = `(?:(?:pr|pull request) )?<?https?://[^/\\s]+/(?<linked>${REPOSITORY})/pull/`;
const PULL = String.raw`(?:the |my |this )?(?:${NAMED}|${LINKED})(?<number>\d{1,9})\b(?:[/?#][\w/?#=&-]*)?>?`;

const FOR_TOPICS = `${anyOf(VERBS)} (?:(?<subject>${SUBJECT})(?:on|in|of|for|from|at) )?`;
const FOR_MERGE = String.raw`merge (?:the )?(?:latest )?(?<merged>\S+)(?: branch)? into `;

export const ROUND_REQUEST = new RegExp(`^(?:${FOR_TOPICS}|${FOR_MERGE})${PULL}`, 'i');
export const RUN_LINK = new RegExp(
  String.raw`https?://[^/\s]+/(${REPOSITORY})/actions/runs/(\d{1,15})\b(?:/attempts/\d+)?(?:/jobs?/(\d{1,15})\b)?`,
);
const RUN_LINKS = new RegExp(String.raw`<?${RUN_LINK.source}[\w/?#=&:-]*>?`, 'g');
/** As in "address the review on PR #7 and fix the CI". */
const MORE_TOPICS = new RegExp(
  `^,? and (?!implement)(?=[^.,;\\n]*\\b${TOPIC})((?:(?:${TOPIC}|${FILLER}) ?){1,6})(?=[.,;!?\\n]|$)`,
  'i',
);
/** As in "resolve the conflicts on PR #7 with main". It captures the branch. */
const WITH_BASE = /^ with (?:the |its )?(main|master|trunk|develop|base)(?: branch)?(?=[.,;!?\n]| and |$)/i;
/** To apply or implement a pull request is to make its change somewhere else. */
const COPIES = /^(?:apply|implement)\b/i;
/** The first clause says that the work goes on another branch. */
const ELSEWHERE = new RegExp(
  String.raw`^[^.,;:\n]*?\b(?:to|on|onto|in|into) (?:the |a )?${anyOf(String.raw`
    main master trunk develop (?:new|separate)_(?:pr|pull_request|branch) (?!(?:the|its|this|that|same)_)\S+_branch`)}(?! \w)`,
  'i',
);
const COURTESY = anyOf(`
  please pls kindly hey hi ok okay now also then and just todo task urgent let['’]?s try to help me go for
  can could would will you i we need ['’]d like want should thanks? again`);
const ONLY_COURTESY = new RegExp(`\\b${COURTESY}`, 'gi');
/** Beside a run's link, these say no more than that it is to be mended. */
const ABOUT_RUN = new RegExp(`\\b(?:${COURTESY}|${TOPICS.ci}|${FILLER}|${anyOf('this see in at on from')})`, 'gi');
/** As in "PR #7 and #8". It captures the number. */
const ALSO_NUMBERED = /^(?:,? and|,| &) (?:#(\d+)\b|(\d+)(?=[.,;]|$))/i;

const LONGEST_READ = 500;
const LONGEST_OWN_WORK = 2000;

interface RoundRequest {
  pull: PullReference;
  causes: Causes;
  /** The branch that it says to merge. Undefined if it only says "the base". */
  merged?: string;
  /** The words that come before and after it. */
  before: string;
  after: string;
}

function causesIn(words: string): Causes {
  const names = (cause: keyof Causes): boolean => new RegExp(`\\b${TOPICS[cause]}`, 'i').test(words);
  return { review: names('review'), ci: names('ci'), base: names('base') };
}

export const namesAnotherBranch = (words: string): boolean => ELSEWHERE.test(words.slice(0, LONGEST_READ));

/** Undefined unless such a request starts at `start`. */
function readRequestAt(text: string, start: number): RoundRequest | undefined {
  const [line = ''] = text.slice(start, LONGEST_READ).split('\n');
  const match = ROUND_REQUEST.exec(line);
  if (!match?.groups) return undefined;
  const { subject, named, linked, number } = match.groups;
  const following = text.slice(start + match[0].length);
  const [withBase = '', merged = match.groups.merged] = (subject && WITH_BASE.exec(following)) || [];
  const rest = following.slice(withBase.length);
  if ((!subject && COPIES.test(line)) || namesAnotherBranch(rest.split(/ (?:and|by|as) /)[0] ?? '')) return undefined;
  const [more = ''] = MORE_TOPICS.exec(rest.slice(0, LONGEST_READ)) ?? [];
  const causes = causesIn(`${subject ?? ''} ${more}`);
  const pull = { repository: named ?? linked, number: Number(number) };
  const request = { pull, before: text.slice(0, start), after: rest.slice(more.length) };
  if (merged)
    return { ...request, causes: { ...causes, base: true }, merged: /^base$/i.test(merged) ? undefined : merged };
  return { ...request, causes: subject ? causes : { ...causes, review: true, ci: true } };
}

/** For the text of a loop that is known to be a round, which may open with a courtesy. */
export function readRoundRequest(whole: string): RoundRequest | undefined {
  const text = whole.trimStart();
  const [line = ''] = text.slice(0, LONGEST_READ).split('\n');
  for (const { index } of line.matchAll(/\b\w/g)) {
    const request = readRequestAt(text, index);
    if (request) return request;
  }
  return undefined;
}

/** A follow-up has the input of the round that it follows, so the causes are read from each loop's own words. */
export function causesOf(text: string): Causes {
  const { review = false, ci = false, base = false } = readRoundRequest(text)?.causes ?? {};
  return { review, ci: ci || RUN_LINK.test(text), base };
}

/** What a round's request says beyond its pull request and its causes, on one line. Undefined if that is nothing. */
export function ownWorkIn(text: string): string | undefined {
  const request = readRoundRequest(text);
  const idle = RUN_LINK.test(text) ? ABOUT_RUN : ONLY_COURTESY;
  const lines = (request ? `${request.before}\n${request.after}` : text).replace(RUN_LINKS, '').split('\n');
  const telling = lines.filter((line) => /[\p{L}\p{N}]/u.test(line.replace(idle, '')));
  const clauses = telling.map((line) => line.replace(/^(?:[\s,.:;*–—-]|(?:and|then|but)\b)+/i, '').trim());
  return clauses.join('; ').slice(0, LONGEST_OWN_WORK) || undefined;
}

/** The number of a pull request that the text names besides this one, if it names any. */
export function otherPullIn(text: string, own: number): number | undefined {
  const named = [...text.matchAll(new RegExp(`\\b${PULL}`, 'gi'))].map(({ groups }) => groups?.number);
  const [line = ''] = (readRoundRequest(text)?.after ?? '').split('\n');
  const [, marked, bare] = ALSO_NUMBERED.exec(line) ?? [];
  return [...named, marked ?? bare].map(Number).find((number) => number && number !== own);
}

export function understand(text: string): { input: CodeInput } | undefined {
  const pull = readRequestAt(text, 0)?.pull;
  const [, repository, id, job] = RUN_LINK.exec(text) ?? [];
  const input: CodeInput = {};
  if (pull) input.pull = pull.repository ? pull : { number: pull.number };
  if (repository) input.run = job ? { repository, id: Number(id), job: Number(job) } : { repository, id: Number(id) };
  return pull || repository ? { input } : undefined;
}

/** The words in which a watch asks for a round. */
export function requestFor(cause: keyof Causes, number: number): string {
  const openings = { review: 'Address the review on', ci: 'Fix the CI on', base: 'Merge the base into' };
  return `${openings[cause]} pull request #${number}`;
}
