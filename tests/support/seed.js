import { inject } from 'vitest';

/** For `fc.assert(property, { seed: SEED })`. It changes with each commit, so a test must hold for any seed. */
export const SEED = inject('seed');
