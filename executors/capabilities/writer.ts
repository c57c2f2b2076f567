/** A file of the workspace that may be written, as it is now. */
export interface WritableFile {
  /** From the workspace. */
  path: string;
  /** From the top of the git repository that holds it. Without one, the same as `path`. */
  pathInRepository: string;
  /** Null if it does not exist yet. */
  bytes: Buffer | null;
  /** The SHA-256 of `bytes`, or null. */
  sha256: string | null;
}

/**
 * Writes single files inside the workspace. Both methods throw a `Setback` that names the cause for a path that is out
 * of bounds or goes through a link, and for a file that is read-only, too large or no regular file.
 */
export interface Writer {
  open(path: string): Promise<WritableFile>;
  /**
   * Makes or replaces the file, atomically and durably, unless its hash is no longer `expected`. Only an effect's
   * `perform` may call it. `busy` means that another process is writing it.
   */
  replace(path: string, expected: string | null, bytes: Buffer): Promise<'written' | 'changed' | 'busy'>;
  /** The size of the largest file that it opens. */
  maxBytes: number;
}
