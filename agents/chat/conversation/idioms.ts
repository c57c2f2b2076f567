/** Ways of putting a task that only a conversation has. Each is rewritten in the words that an executor knows. */

import type { Intent } from '../../../schemas/index.ts';
import { withoutCourtesy } from '../../policy/wording.ts';
import { withoutEnding } from './courtesy.ts';
import type { Context } from './orders.ts';

const WISHING = "(?:(?:can|could|may) i (?:have|get)|i(?:['’]?d| would) like|i want)";

const IDIOMS: [pattern: RegExp, replacement: string][] = [
  [
    /^(?:(?:we|i)['’]?(?:re|m|ve)? (?:are |am |have )?)?(?:(?:r[ua]n |nearly |almost )?out of|low on) (.+?),? (?:so |can you |could you |please )*(?:add|put|stick|pop) (?:it|that|them|some) (?:to|on) (.+)$/i,
    'add $1 to $2',
  ],
  [
    /^(?:write|create|make) (?:an? (?:new )?file (?:called |named )?)?(\S+\.(?:md|txt))(?:(?: with| saying| containing)?(?: (?:the|this) \w+)?:| saying) (.+)$/i,
    'append to $1: $2',
  ],
  [/^(?:jot|write|note|put) (?:this|that)(?: down)? in (my \w+): (.+)$/i, 'add $2 to $1'],
  [
    new RegExp(`^${WISHING} an? (?:picture|screen ?shot) of (?:what )?(https?:\\S+)(?: looks like(?: now)?)?$`, 'i'),
    'take a screenshot of $1',
  ],
  [new RegExp(`^${WISHING} ((?:the|an?) \\w+(?: \\w+)? (?:from|of) https?:.+)$`, 'i'), 'send me $1'],
  [/^keep checking (https?:\S+ and (?:tell me|let me know) .+)$/i, 'watch $1'],
  [/^drop (.+?) a (?:line|note|message) (?:to say|saying) (.+)$/i, 'tell $1 $2'],
  [/^(shopping|grocery|to-?do)(?: list)?: (.+)$/i, 'add $2 to my $1 list'],
  [/^in (?:the|my|our) (?:repo|repository|code|codebase)[,:]? (.+)$/i, '$1'],
];

/** The words that follow a list's name are no part of an item, whereas those at the end of a message are. */
const ENDS_WITH_LIST = /^(?:add|put|stick|pop) .+ (?:to|on) (?:my|our|the) (?:[\w-]+ ){0,3}list$/i;

export function readIdiom(typed: string, { isTask }: Context): Intent | undefined {
  const text = withoutEnding(typed);
  if (ENDS_WITH_LIST.test(text)) return { tool: 'task', text };
  const [pattern, replacement = ''] = IDIOMS.find(([each]) => each.test(text)) ?? [];
  // "Todo: fix the login page" is a task already.
  if (!pattern || (/^to-?do/i.test(typed) && isTask(withoutCourtesy(typed)))) return undefined;
  return { tool: 'task', text: text.replace(pattern, replacement) };
}
