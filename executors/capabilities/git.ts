export interface GitOptions {
  input?: string | Buffer;
  /** Works on this folder and index in place of the repository's own. Nothing in the folder is taken as configuration. */
  checkout?: { folder: string; index: string };
  env?: Record<string, string>;
  /** For a command that might prompt: it gets no terminal, and is killed with all that it started after this time. */
  timeoutMs?: number;
}

export interface GitResult {
  ok: boolean;
  /** git gave no exit code, as when it is killed, so it may have left its locks behind. */
  interrupted?: boolean;
  stdout: string;
  stderr: string;
}

export interface GitBytesResult extends Omit<GitResult, 'stdout'> {
  stdout: Buffer;
}

/**
 * git, outside the sandbox. It runs no hook, and no filter or driver that a file in the tree could choose. It flushes
 * each object, ref and index that it writes before renaming it into place. It does not flush the folder afterwards.
 */
export interface Git {
  /** A failure of git is a result, with `ok` false. */
  attempt(folder: string, args: string[], options?: GitOptions): Promise<GitResult>;
  /** Its output, less a final newline. Rejects if it fails. */
  run(folder: string, args: string[], options?: GitOptions): Promise<string>;
  /** Its exact output, for patches and file names, which need not be UTF-8. Rejects if it fails. */
  runForBytes(folder: string, args: string[], options?: GitOptions): Promise<Buffer>;
  /** Moves only the refs that are named: no tag, tracking branch or FETCH_HEAD of the owner's. */
  fetch(folder: string, remote: string, refspecs: string[]): Promise<void>;
}

/**
 * The settings under which git flushes objects and refs. The last is for git before 2.36, which ignores the others and
 * cannot flush a ref.
 */
export const FLUSH_SETTINGS = ['core.fsync=all', 'core.fsyncMethod=fsync', 'core.fsyncObjectFiles=true'];
