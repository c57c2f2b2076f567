/** What passes between the built-in agent and its tool host: one line of JSON for each request, and one for each reply. */

/** The host's one argument. */
export interface HostSettings {
  cwd: string;
  /** The folder that may be changed, if any. */
  write?: string;
  /** Paths that are never read, even with the sandbox off. */
  forbidden: string[];
  /** How many characters of a file one read gives. */
  longestRead: number;
}

export type HostRequest =
  | { tool: 'run'; command: string[]; timeoutMs: number }
  | { tool: 'read'; path: string; start: number }
  | { tool: 'glob'; pattern: string }
  | { tool: 'write'; path: string; content: string }
  | { tool: 'edit'; path: string; old: string; new: string };

/** The text is for the model. */
export interface ToolResult {
  text: string;
  failed: boolean;
}

/** Starts each line that the host prints, since other programs may share its output. The first says that it is ready. */
export const REPLY_MARK = '\u001efileloop ';

/** No result is longer. It is what a transcript keeps of one. */
export const LONGEST_TEXT = 90_000;
