/** Stops synchronous work, such as a regular expression that backtracks, once it has used too much processor time. */
import { type Context, createContext, Script } from 'node:vm';
import { errorCodeOf } from './system-errors.ts';

/** Made on first use and kept, because a new context is slow to make. */
let runner: { script: Script; context: Context } | undefined;

function runWithTimeout<Value>(timeoutMs: number, work: () => Value): { value: Value } | undefined {
  runner ??= { script: new Script('work()'), context: createContext() };
  const { script, context } = runner;
  context.work = work;
  try {
    return { value: script.runInContext(context, { timeout: timeoutMs }) };
  } catch (error) {
    if (errorCodeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}

function runForProcessorTime<Value>(limitMs: number, work: () => Value): { value: Value } | undefined {
  // The timeout counts elapsed time, which also passes while the process is paused or waits for a processor. If most of
  // it went that way, the work is tried again with a longer timeout.
  for (let timeoutMs = Math.ceil(limitMs); ; timeoutMs *= 2) {
    const before = process.cpuUsage();
    const result = runWithTimeout(timeoutMs, work);
    if (result) return result;
    const { user, system } = process.cpuUsage(before);
    if ((user + system) / 1000 >= limitMs / 2) return undefined;
  }
}

/**
 * Returns undefined if `work` needs more than about `limitMs` of processor time. It may be stopped at any point and
 * started again, so it must have no effects.
 */
export function runWithinLimit<Value>(limitMs: number, work: () => Value): { value: Value } | undefined {
  try {
    return runForProcessorTime(limitMs, work);
  } catch (error) {
    // On a long text, backtracking may run out of stack before it runs out of time.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
