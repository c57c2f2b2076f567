/** A folder of a commit, as the ecosystems look at it. */

import { posix } from 'node:path';
import { shellWord } from '../shell-word.ts';

/** Paths are from the top of the repository. */
export interface Tree {
  files: string[];
  read(path: string): Promise<string>;
  /** Whether any of these files has a line that matches the extended regular expression. */
  mentions(pattern: string, paths: string[]): Promise<boolean>;
}

export interface SetUpStep {
  command: string;
  /** It is known to read none of the project's source. That matters only where its reads cannot be watched. */
  readsOnlyManifests?: boolean;
}

export interface Ecosystem {
  /** The names of the files that make a folder one of its projects. */
  markers: string[];
  /** The programs by which a script may run its tests. */
  testPrograms: string[];
  setup(project: Project): Promise<SetUpStep[]>;
  checks(project: Project): Promise<string[]>;
  /** Whether a project's checks run the tests of another that is in a folder below it. */
  alsoTests(outer: Project, inner: Project): Promise<boolean>;
}

export class Project {
  /** Relative to the folder. */
  readonly files: string[];
  private readonly paths: Set<string>;

  /** `prefix` is the folder's path with a final slash, and is empty for the top of the repository. */
  constructor(
    readonly tree: Tree,
    readonly prefix: string,
  ) {
    this.files = tree.files.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
    this.paths = new Set([...this.files, ...this.files.map((file) => file.replace(/\/.*/s, ''))]);
  }

  /** Whether it has this file, or this folder at its top. */
  has(name: string): boolean {
    return this.paths.has(name);
  }

  /** The first of these files that exists. Empty if none does. */
  async read(...names: string[]): Promise<string> {
    const name = names.find((candidate) => this.has(candidate));
    return name ? this.tree.read(this.prefix + name) : '';
  }

  /** This folder and each one above it, innermost first. */
  upwards(): Project[] {
    if (!this.prefix) return [this];
    const parent = posix.dirname(this.prefix);
    return [this, ...new Project(this.tree, parent === '.' ? '' : `${parent}/`).upwards()];
  }

  /** The way from this folder to the other's, with no final slash. */
  pathTo(other: Project): string {
    return posix.relative(`/${this.prefix}`, `/${other.prefix}`);
  }

  /** Whether the other is in one of these folders, which are relative to this one. */
  leadsTo(other: Project, folders: string[]): boolean {
    return folders.some((folder) => other.prefix.startsWith(posix.join(this.prefix, folder, '/')));
  }

  /** A shell line that runs the command in the other's folder, when it starts in this one. */
  runIn(other: Project, command: string): string {
    const path = this.pathTo(other);
    return path ? `cd ${shellWord(path.startsWith('-') ? `./${path}` : path)} && ${command}` : command;
  }
}

export const readMakefile = (project: Project): Promise<string> => project.read('GNUmakefile', 'makefile', 'Makefile');

export const readJustfile = (project: Project): Promise<string> => project.read('justfile', 'Justfile', '.justfile');
