import { join } from 'node:path';
import { replaceWitness } from '../store/witness.ts';

/** A drill copies a home for each trial. This has a copy pass for the original, so that it is not taken to be restored. */
export const passOffAsOriginal = (home: string): void => replaceWitness(join(home, 'state'));
