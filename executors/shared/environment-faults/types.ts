export interface Cause {
  /** A sentence. */
  message: string;
  /** What the owner can do, as a sentence. */
  cure?: string;
  /** Lines of YAML that cure it, for the workspace. */
  settings?: string[];
  /** What is missing. A request that names it may be for the agent to provide it. */
  subject?: string;
  /** It may pass by itself. */
  isOutage?: boolean;
}

export interface Sign {
  pattern: RegExp;
  explain(captured: string): Cause;
  /** Tests may print such words of their own accord, so it counts only if no test ran. */
  stopsEverything?: boolean;
}
