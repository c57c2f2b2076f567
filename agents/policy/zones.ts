import type { PoliciesConfig } from '../../schemas/index.ts';
import type { Zone } from '../base/time.ts';

/** The zone in which times are read and written. */
export const ownersZone = ({ timezone, notify }: PoliciesConfig): Zone => timezone || notify.timezone || undefined;

/** The zone's name, also where it is the machine's. */
export const nameOfZone = (zone: Zone): string => zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
