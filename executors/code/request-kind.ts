/** Reads from a request's words whether it claims to change what the program does, and so needs a test to show it. */
import { anyOf, startsWith } from '../shared/wording.ts';

/** The last two are settled by the diff. With `perhaps not code`, the request names something such as the docs. */
type Kind = 'claim' | 'upkeep' | 'perhaps not code' | 'unclear';

/** What a diff changes: the program's code, else other files that may act, such as settings, else only words or tests. */
export type Reach = 'code' | 'other files' | 'words or tests';

const POLITENESS = /^(?:(?:please|also|now|just|then|could you|can you),? )+/;
/** As a commit's subject is often written: "fix(parser): …". It captures the type and the scope. */
const PREFIX = /^([\w./-]+)(?:\(([^)]*)\))?!?: */;
const UPKEEP_TYPE = new RegExp(
  `^${anyOf('docs? chore refactor tests? build ci style perf revert deps(?:-dev)? types? lint release meta readme bench')}$`,
);
const CLAIM_TYPE = /^(?:fix|bug|bugfix|hotfix|feat|feature)$/;

const UPKEEP_VERB = startsWith(
  anyOf(`
    refactor\\w* renam\\w+ simplif\\w+ tidy\\w* clean\\w* mov(?:e|ed|ing) extract\\w* inlin\\w+ split\\w* merg\\w+ reorder\\w*
    reorgani[sz]\\w+ restructur\\w+ rewrit\\w+ deduplicat\\w+ consolidat\\w+ moderni[sz]\\w+ migrat\\w+ port convert\\w*
    remov\\w+ delet\\w+ drop\\w* deprecat\\w+ revert\\w* replac\\w+ use[ds]? using switch\\w* prefer
    bump\\w* upgrad\\w+ updat\\w+ pin\\w* releas\\w+ prepar\\w+ publish\\w* version v?\\d+\\.\\d[\\w.-]*
    cover document\\w* clarif\\w+ explain\\w* reword\\w* (?:re)?format\\w* lint\\w* annotat\\w+ tweak\\w* polish\\w*
    optimi[sz]\\w+ speed_?up`),
);
/** Work of these kinds touches code without being meant to change what it does. */
const UPKEEP_TOPIC = new RegExp(
  `\\b${anyOf(`
    typos? spelling grammar docstrings? (?:js|go|java|rust)docs? doc_comments? whitespace formatting code_style
    lint(?:s|er|ing)? eslint clippy flake8 ruff mypy pyright (?:go|rust)fmt prettier (?:compiler|deprecation|build)_warnings?
    type_(?:hints?|annotations?|definitions?|errors?) typings? dead_code unused refactor(?:ing)? clean-?ups? tweaks
    performance faster allocations? copyright`)}\\b`,
);
/** These may be what is changed, or only a part of the program: "add a comment", "add a comment field". */
const NON_CODE_TOPIC = new RegExp(
  `\\b${anyOf(`
    readme docs? documentation changelog licen[cs]e notes? guide comments? examples? links? badges? urls? section
    tests? testing cover(?:s|age)? authors? contributors? maintainers? keywords version_numbers? benchmarks? ci workflows? actions? build packag(?:e|es|ing) config(?:uration)? makefile
    dependenc(?:y|ies) deps metadata classifiers? types? typescript msrv gitignore (?:python|node(?:\\.js)?|go|rust)_v?\\d+
    [\\w-]*\\.(?:md|rst|txt|toml|json|ya?ml|cfg|lock)`)}\\b(?! (?:option|flag|field|parameter|argument|command)s?\\b)`,
);
const FAILING_CHECK =
  /\b(?:fail(?:s|ing|ed|ure)?|flaky|broken|red|pass(?:es|ing)?)\b.*\btests?\b|\btests?\b.*\b(?:fail(?:s|ing|ed|ure)?|flaky|broken|red|pass(?:es|ing)?)\b/;
const CLAIM_VERB = startsWith(
  anyOf(`
    fix(?:e[sd]|ing)? repair mend correct resolve debug handle prevent stop ensure
    add(?:s|ed|ing)? implement\\w* support allow accept reject introduce`),
);
const CLAIM_WORD =
  /\b(?:bug|crash\w*|panics?|hangs?|wrong\w*|incorrect\w*|broken|regression|should|must|so that|to (?:fix|support|handle|accept|allow|return|reject|raise|throw|ignore|skip|validate))\b/;
/** With one of these, a verb such as "delete" or "use" may be about what the program does. */
const CONDITION = /\b(?:when(?:ever)?|unless|if|after|before|at|every|automatically)\b/;

/** A later part of a request counts only if it opens with a verb of its own, or is a whole statement. */
const CLAUSE_BREAK = /; |\. |,? (?:and|then) (?=\w)/;

function kindOfClaim(words: string): Kind {
  // What follows "with" goes with the work, and is not its subject.
  const [subject = ''] = words.split(/,| with /);
  return NON_CODE_TOPIC.test(subject) ? 'perhaps not code' : 'claim';
}

function kindOfClause(clause: string): Kind {
  const [prefix = '', type = '', scope = ''] = PREFIX.exec(clause) ?? [];
  if (UPKEEP_TYPE.test(type) || UPKEEP_TYPE.test(scope)) return 'upkeep';
  const words = clause.slice(prefix.length).replace(POLITENESS, '');
  if (FAILING_CHECK.test(words) && !/^(?:add|write|remove|delete|improve)/.test(words)) return 'claim';
  if (UPKEEP_TOPIC.test(words) && !CLAIM_WORD.test(words)) return 'upkeep';
  if (CLAIM_TYPE.test(type) || CLAIM_VERB.test(words) || CLAIM_WORD.test(words)) return kindOfClaim(words);
  if (UPKEEP_VERB.test(words)) return CONDITION.test(words) ? 'perhaps not code' : 'upkeep';
  return NON_CODE_TOPIC.test(words) ? 'perhaps not code' : 'unclear';
}

/** Only the first line is read. */
export function needsProof(request: string, reach: Reach): boolean {
  const [firstLine = ''] = request.trim().slice(0, 2000).toLowerCase().split('\n');
  const [first = 'unclear', ...later] = firstLine.split(CLAUSE_BREAK).map((clause) => kindOfClause(clause.trim()));
  if (first === 'claim') return true;
  if (reach === 'code') return first !== 'upkeep' || later.includes('claim');
  // Otherwise a comment or a note would be the easiest way to have any request done.
  return first === 'unclear' && reach === 'words or tests';
}
