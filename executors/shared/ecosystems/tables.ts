/** Reads a project's settings files, whose shape cannot be relied on. */

import { isObject } from '../is-object.ts';
import type { Project } from './project.ts';

/** A table of a manifest. Its values are whatever the project wrote. */
export type Table = Record<string, unknown>;

export function tableAt(root: unknown, ...keys: string[]): Table {
  const value = keys.reduce((table, key) => (table as Table | undefined)?.[key], root);
  return isObject(value) ? value : {};
}

/** Empty if there is none, or it is not valid. The installer then says what is wrong with it. */
export async function readToml(project: Project, name: string): Promise<Table> {
  const text = await project.read(name);
  const { parse } = await import('smol-toml');
  try {
    return parse(text);
  } catch {
    return {};
  }
}

/** Empty if there is none, or it is not valid. The program that it is for would refuse it too. */
export async function readYaml(project: Project, name: string): Promise<Table> {
  if (!project.has(name)) return {};
  const text = await project.read(name);
  const { load } = await import('js-yaml');
  try {
    return tableAt(load(text));
  } catch {
    return {};
  }
}
