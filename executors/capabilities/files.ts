export interface Listing {
  files: string[];
  /** Why the list is not complete, if it is not. */
  cut?: string;
  /** The symbolic links in a folder. They are not followed. */
  links?: string[];
}

/**
 * Reads inside the workspace and the paths that the input names, after resolving links, and never a file of secrets.
 * A path that is missing or out of bounds is refused with a `Setback` that says which.
 */
export interface Files {
  /** For a file, that file. For a folder, the files in it that git would not ignore, in a stable order. */
  list(path: string): Promise<Listing>;
  /** Null if it is over `limit` bytes. With `textOnly`, also if its start shows that it is binary. */
  read(path: string, options: { limit: number; textOnly?: boolean }): Promise<Buffer | null>;
}
