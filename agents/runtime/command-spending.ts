import type { Call } from '../../schemas/index.ts';
import type { Spending } from '../capabilities/context.ts';
import { availableTo, reserveInLedger, settleInLedger } from '../loops/spending.ts';
import { roundUsd } from '../policy/budget.ts';
import type { CallOutcome, PlannedCall } from '../policy/calls.ts';
import type { Store } from '../store/store.ts';
import type { Settings } from './settings.ts';

/** The budget of one run of a command that has no loop. It may spend what a loop may, and counts towards the day. */
export class CommandSpending implements Spending {
  totalUsd = 0;

  constructor(
    private readonly store: Store,
    private readonly settings: Settings,
    private readonly command: string,
  ) {}

  available(): Promise<number> {
    const account = { id: this.command, spent_usd: this.totalUsd };
    return this.store.transact((tx) => availableTo(tx, [account], this.settings.config.policies));
  }

  async reserve(planned: PlannedCall): Promise<Call> {
    const account = { id: this.command, spent_usd: this.totalUsd };
    const call = await this.store.transact((tx) =>
      reserveInLedger(tx, account, planned, this.settings.config.policies),
    );
    this.totalUsd = roundUsd(this.totalUsd + call.usd);
    return call;
  }

  async settle(call: Call, outcome: CallOutcome): Promise<void> {
    const usd = await this.store.transact((tx) => settleInLedger(tx, call, outcome));
    this.totalUsd = roundUsd(this.totalUsd - call.usd + usd);
  }

  /** No agent is paused: the person who ran the command is told of the trouble at once. */
  settleAgentRun(call: Call, outcome: CallOutcome): Promise<void> {
    return this.settle(call, outcome);
  }
}
