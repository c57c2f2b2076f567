import type { Call } from '../../../../schemas/index.ts';
import { settledCall } from '../../../policy/calls.ts';
import type { Spending } from '../../context.ts';

/** The same budget, which also keeps in `calls` each call that is made through it, as that call now stands. */
export function keepingCalls(spending: Spending, calls: Call[]): Spending {
  return {
    ...spending,
    async reserve(planned) {
      const call = await spending.reserve(planned);
      calls.push(call);
      return call;
    },
    async settle(call, outcome) {
      await spending.settle(call, outcome);
      calls[calls.indexOf(call)] = settledCall(call, outcome);
    },
  };
}
