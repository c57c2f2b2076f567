import type { PoliciesConfig } from '../../schemas/index.ts';
import type { Zone } from '../base/time.ts';

/** The zone in which times are read and written. */
export const ownersZone = ({ timezone, notify }: PoliciesConfig): Zone => timezone || notify.timezone || undefined;
