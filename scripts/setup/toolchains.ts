/** The languages and servers with which the full suite sets up real projects. Plain `npm test` needs none of them. */
import { join } from 'node:path';
import { findProgram } from '../../agents/api/basics.ts';
import { ROOT } from '../build/files.ts';
import { findConda, installWithConda } from './conda.ts';

/** From each program to the conda-forge package that provides it. */
const PACKAGES: Record<string, string> = {
  go: 'go',
  cargo: 'rust',
  mvn: 'maven',
  gradle: 'gradle',
  initdb: 'postgresql',
};

const FOLDER = join(ROOT, 'node_modules/.toolchains');

/** The machine's own programs come first. */
export const toolchainPath = (): string => `${process.env.PATH}:${join(FOLDER, 'bin')}`;

export function installToolchains(): void {
  const lacksOn = (path: string | undefined): string[] =>
    Object.entries(PACKAGES).flatMap(([program, name]) => (findProgram(program, path) ? [] : [name]));
  if (!lacksOn(toolchainPath()).length) return;
  const missing = lacksOn(process.env.PATH);
  const installer = findConda();
  if (!installer) {
    console.error(`The full suite needs ${missing.join(', ')}. Put them on PATH, or micromamba to install them with.`);
    process.exit(1);
  }
  console.error(`Installing ${missing.join(', ')}…`);
  installWithConda(installer, FOLDER, missing);
}
