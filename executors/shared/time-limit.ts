/** Stops synchronous work, such as a regular expression that backtracks, once it has had its share of the processor. */
import { type Context, createContext, Script } from 'node:vm';

let runner: { script: Script; context: Context } | undefined;

function runUntil<Value>(timeoutMs: number, work: () => Value): { value: Value } | undefined {
  runner ??= { script: new Script('work()'), context: createContext() };
  const { script, context } = runner;
  context.work = work;
  try {
    return { value: script.runInContext(context, { timeout: timeoutMs }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}

function runForProcessorTime<Value>(limitMs: number, work: () => Value): { value: Value } | undefined {
  // The timeout goes by the clock, which also runs while the process is paused or waits for a processor.
  for (let timeoutMs = Math.ceil(limitMs); ; timeoutMs *= 2) {
    const before = process.cpuUsage();
    const result = runUntil(timeoutMs, work);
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
