export interface GitOptions {
  input?: string | Buffer;
  /** Works on this folder and index in place of the repository's own. Nothing in the folder is taken as configuration. */
  checkout?: { folder: string; index: string };
  env?: Record<string, string>;
}

export interface GitResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** git, outside the sandbox. It runs no hook, and no filter or driver that a file in the tree could choose. */
export interface Git {
  attempt(folder: string, args: string[], options?: GitOptions): Promise<GitResult>;
  /** Its output, less a final newline. Rejects if it fails. */
  run(folder: string, args: string[], options?: GitOptions): Promise<string>;
  /** Moves only the refs that are named: no tag, tracking branch or FETCH_HEAD of the owner's. */
  fetch(folder: string, remote: string, refspecs: string[]): Promise<void>;
}
