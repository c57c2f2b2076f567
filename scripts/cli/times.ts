/** Times as the terminal shows them. A command opens one home, so its owner's zone holds for all that it prints. */

import { localTime, type Zone } from '../../agents/api/basics.ts';

let owner: { readonly zone: Zone } | undefined;

export function showTimesFor(settings: { readonly zone: Zone }): void {
  owner = settings;
}

export const shownZone = (): Zone => owner?.zone;

export const shownTime = (at: string | number): string => localTime(at, shownZone());
