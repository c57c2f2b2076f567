/** Ways of putting a task that only a conversation has. Each is rewritten in the words that an executor knows. */

import type { Intent } from '../../../schemas/index.ts';
import { withoutCourtesy } from '../../policy/wording.ts';
import { withoutEnding } from './courtesy.ts';
import type { Context } from './orders.ts';
import type { Rewriting } from './phrases.ts';
import { rewrite } from './phrases.ts';

const WISHING =
  "(?:(?:can|could|may) i (?:have|get)|i(?:['’]?d| would) (?:like|love)(?: to (?:get|have|receive))?|i want|i need)";

/** Its group is the file's name. */
export const WRITING_NOTE = '^(?:write|create|make) (?:an? (?:new )?file (?:called |named )?)?(\\S+\\.(?:md|txt))';

/** These end in words to pass on, from which nothing is taken off. */
const DICTATING: Rewriting[] = [
  [
    new RegExp(`${WRITING_NOTE}(?:(?: with| saying| containing)?(?: (?:the|this) \\w+)?:| saying) (.+)$`, 'i'),
    'append to $1: $2',
  ],
  [/^drop (.+?) a (?:line|note|message) (?:to say|saying) (.+)$/i, 'tell $1 $2'],
  // A capital letter tells a person from "the user" and "the log".
  [/^(?:[Ii]nform|[Ww]rite to) ((?:the )?team|[A-Z][a-z]+)\b(.* (?:that|saying) .+)$/, 'tell $1$2'],
];

const IDIOMS: Rewriting[] = [
  [
    /^(?:(?:we|i)['’]?(?:re|m|ve)? (?:are |am |have )?)?(?:(?:r[ua]n |nearly |almost )?out of|low on) (.+?),? (?:so |can you |could you |please )*(?:add|put|stick|pop) (?:it|that|them|some) (?:to|on) (.+)$/i,
    'add $1 to $2',
  ],
  [/^(?:jot|write|note|put) (?:this|that)(?: down)? in (my \w+): (.+)$/i, 'add $2 to $1'],
  [
    new RegExp(`^${WISHING} an? (?:picture|screen ?shot) of (?:what )?(https?:\\S+)(?: looks like(?: now)?)?$`, 'i'),
    'take a screenshot of $1',
  ],
  [new RegExp(`^${WISHING} ((?:the|an?) \\w+(?: \\w+)? (?:from|of) https?:.+)$`, 'i'), 'send me $1'],
  [/^(?:the )?((?:news|headlines) from https?:.+)$/i, 'send me the $1'],
  [/^make an? screen ?shot (?:of|from) (https?:\S+)$/i, 'take a screenshot of $1'],
  [/^check ((?:whether|if) (?!.*https?:).+)$/i, 'find out $1'],
  [/^keep checking (https?:\S+ and (?:tell me|let me know) .+)$/i, 'watch $1'],
  [/^(shopping|grocery|to-?do)(?: list)?: (?!what|remove|delete|clear)(.+)$/i, 'add $2 to my $1 list'],
  [/^in (?:the|my|our) (?:repo|repository|code|codebase)[,:]? (.+)$/i, '$1'],
];

export const ADDING_TO_LIST = '(?:add|put|stick|pop) .+ (?:to|on) (?:my|our|the) (?:[\\w-]+ ){0,3}list';
/** The words that follow a list's name are no part of an item, whereas those at the end of a message are. */
const ENDS_WITH_LIST = new RegExp(`^${ADDING_TO_LIST}$`, 'i');

export function readIdiom(typed: string, { isTask }: Context): Intent | undefined {
  // "Todo: fix the login page" is a task already.
  if (/^to-?do/i.test(typed) && isTask(withoutCourtesy(typed))) return undefined;
  const bare = withoutEnding(typed);
  const text = ENDS_WITH_LIST.test(bare) ? bare : (rewrite(typed, DICTATING) ?? rewrite(bare, IDIOMS));
  return text ? { tool: 'task', text } : undefined;
}
