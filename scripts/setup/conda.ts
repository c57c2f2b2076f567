/** Installs programs from conda-forge, each set in a folder of its own. */

import { execFileSync } from 'node:child_process';
import { findProgram } from '../../agents/api/basics.ts';

export const findConda = (): string | undefined =>
  ['micromamba', 'mamba', 'conda'].find((program) => findProgram(program, process.env.PATH));

export function installWithConda(conda: string, folder: string, packages: string[]): void {
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', ...packages];
  execFileSync(conda, args, { stdio: 'inherit' });
}
