import type { Data, Step } from '../../schemas/index.ts';

/** What can be asked of this home, for those that hand work on. */
export interface ExecutorCatalog {
  /** Those that are enabled. */
  executors(): { name: string; description: string; input: Data }[];
  recipients: string[];
  limits: { steps: number; depth: number };
  /** What the rules would choose. */
  route(text: string, demands?: { checks: string[]; agent: string | null }): string;
  /** What would keep these steps from running: a cycle, an unknown name, a bad reference or a bad input. */
  problemsWith(steps: Step[], params?: Data): string[];
}
