/** The exit code that shells use for Ctrl-C. */
export const INTERRUPTED = 130;

/** The first signal aborts `stopping`, so that work can end cleanly. The second ends the process at once. */
export function stopOnSignals(stopping: AbortController): void {
  const stop = (): void => {
    if (stopping.signal.aborted) process.exit(INTERRUPTED);
    stopping.abort();
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
}
