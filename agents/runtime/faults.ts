import { needsSetup, Setback } from '../../executors/contract.ts';
import type { Blocked, Failed } from '../../schemas/index.ts';
import { asLoopError, isHomeFailure } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import { closeIncident, openIncident } from '../loops/notices.ts';
import type { Store } from '../store/store.ts';
import type { Settings } from './settings.ts';
import type { Warnings } from './warnings.ts';

const LONGEST_MESSAGE = 600;

/** Keeps an exception in one loop or one source from ending the cycle, and makes sure that the owner hears of it. */
export class FaultBoundary {
  constructor(
    private readonly store: Store,
    private readonly settings: Pick<Settings, 'secrets'>,
    private readonly warnings: Warnings,
  ) {}

  /** The error in words that are safe to store. It throws the error again if nothing in the home could go on. */
  describe(error: unknown): { message: string; hint: string } {
    if (isHomeFailure(error)) throw error;
    this.warnings.addStack(error);
    const { redact } = this.settings.secrets;
    const { message, hint } = asLoopError(error);
    return { message: oneLine(redact(message), LONGEST_MESSAGE), hint: redact(hint) };
  }

  /** For an exception before an attempt has begun. The loop waits, and goes on by itself once the cause has gone. */
  whilePreparing(error: unknown): Failed | Blocked {
    if (error instanceof Setback) return error.outcome;
    const { message, hint } = this.describe(error);
    return needsSetup(`It cannot be prepared. ${message}`, hint);
  }

  /**
   * Runs one source or chore. If it throws, the result is undefined, and there is an incident until it next succeeds.
   * `name` completes the sentence "Trouble with …".
   */
  async guard<Value>(name: string, work: () => Value | Promise<Value>): Promise<Value | undefined> {
    let value: Value;
    try {
      value = await work();
    } catch (error) {
      const { message, hint } = this.describe(error);
      const incident = { code: 'fault', subject: name, message: `Trouble with ${name}. ${message}`, hint };
      await this.store.transact((tx) => openIncident(tx, incident));
      return undefined;
    }
    const hadIncident = this.store
      .control()
      .incidents.some(({ code, subject }) => code === 'fault' && subject === name);
    if (hadIncident) await this.store.transact((tx) => closeIncident(tx, 'fault', name));
    return value;
  }
}
