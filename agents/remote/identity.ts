/** A worker's name on the server says if it pays for nothing, so that the home can read this even after losing it. */
const UNMETERED = ' (unmetered)';

export const identityOf = (name: string, mayPay: boolean): string => (mayPay ? name : name + UNMETERED);

export const nameIn = (identity: string): string => identity.replace(UNMETERED, '');

export const mayHavePaid = (identity: string): boolean => !identity.endsWith(UNMETERED);
