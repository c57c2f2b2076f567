/** Everyday verbs such as "add" and "change" are routed to a coding agent, which costs money. These are the doubts first. */

import { basename } from 'node:path';
import { anyOf } from '../../../executors/shared/wording.ts';
import type { Intent } from '../../../schemas/index.ts';
import { findRepositoryTop } from '../../base/disk.ts';
import type { Routing } from '../../policy/routing.ts';
import { claimantOf } from '../../policy/routing.ts';
import { workspaceFor } from '../../runtime/requirements.ts';
import { WRITING_NOTE } from './idioms.ts';
import type { Rewriting } from './phrases.ts';
import { rewrite } from './phrases.ts';
import type { Response, Turn } from './turn.ts';
import { ask, decline } from './turn.ts';

const EVERYDAY_VERB = new RegExp(
  `^${anyOf('add remove delete drop update replace change move split clean_?up tidy make build write create set_?up stop use switch allow increase reduce')}`,
  'i',
);
const PROGRAMMERS_WORD = new RegExp(
  `\\b${anyOf(`
    repo(?:sitory)? code(?:base)? apps? api tests? specs? bugs? functions? methods? class(?:es)? modules? packages? dependenc\\w+ deps
    config\\w* scripts? endpoints? routes? components? buttons? forms? pages? site website css html sql database db schema migrations?
    readme docs changelog branch commit flags? options? errors? logs? logging log_?in sign_?up auth\\w* servers? cache timeouts? retr(?:y|ies)
    types? imports? exports? variables? parser cli commands? build lint\\w* version validation support features? mode theme header footer
    navbar menu layout fonts? links? fields? columns? quer(?:y|ies) handlers? requests? users? checkbox dropdown icons? pagination`)}`,
  'i',
);
/** A path, a name in camel or snake case, an acronym, a call, an issue's number, or anything in backticks. */
const NOTATION = /\w[./_]\w|[a-z][A-Z]|\b[A-Z]{2,}\b|\(\)|#\d|`|--\w/;
/** As in "fix worked" and "write to Sam that I am late". */
const NO_ORDER_FOR_CODE =
  /^(?:fix|patch|update|change|upgrade) (?:is|was|has|did|didn['’]?t|works|worked|looks|seems|went)\b|^write to .+ that /i;
/** A longer request is a description of work, whatever its words. */
const MOST_WORDS_IN_DOUBT = 24;

function mayBeAboutAnything(order: string): boolean {
  const isShort = order.split(/\s+/).length <= MOST_WORDS_IN_DOUBT;
  if (NO_ORDER_FOR_CODE.test(order)) return true;
  return isShort && EVERYDAY_VERB.test(order) && !PROGRAMMERS_WORD.test(order) && !NOTATION.test(order);
}

/** Requests that may be for the owner's own list or note, each as it would be put if it certainly were. */
const FOR_OWN_FILE: Rewriting[] = [
  [/ the ((?:[\w-]+ ){1,3}list\W*)$/i, ' my $1'],
  [new RegExp(`${WRITING_NOTE} with (.+)$`, 'i'), 'append to $1: $2'],
];

/** Undefined if the request would be a change to code even so. */
function asForOwnFile(settings: Routing, order: string): string | undefined {
  const text = rewrite(order, FOR_OWN_FILE);
  const claimant = text && claimantOf(settings, text);
  return claimant && !settings.executors.traitsOf(claimant).makesCommits ? text : undefined;
}

/** `named` is the workspace that the owner chose, and `intent` is what a yes would do. Undefined if there is no doubt. */
export function doubtAboutCodeChange(
  { home, arrival }: Turn,
  order: string,
  named: string | undefined,
  intent: Intent,
): Response | undefined {
  const { settings } = home;
  const forOwnFile = named ? undefined : asForOwnFile(settings, order);
  if (forOwnFile) {
    const question = 'Is that for a list or a note of your own? If you say no, I take it as a change to code.';
    // Either answer says which work is meant, so neither leads back to this question.
    return ask(question, {
      needs: 'consent',
      intent: { ...intent, text: forOwnFile },
      otherwise: intent,
      has_consent: true,
    });
  }
  const workspace = workspaceFor(settings, named ?? arrival.folder);
  if (!workspace) return undefined;
  const name = workspace.name ?? basename(workspace.path);
  if (!findRepositoryTop(workspace.path)) {
    const others = Object.keys(settings.config.loops.workspaces).filter((other) => other !== workspace.name);
    const remedy = others.length
      ? ` To choose a project, start with ${others.map((other) => `@${other}`).join(' or ')}.`
      : '';
    return decline(`I could only take that as a change to code, and ${name} is not a git repository.${remedy}`);
  }
  if (named || !mayBeAboutAnything(order)) return undefined;
  return ask(`Is that a change to the code in ${name}? If you say yes, a coding agent starts on it.`, {
    needs: 'consent',
    intent,
  });
}
