/** How a worker is known to the server. Its word that it pays for nothing is there even after it has been lost. */
const UNMETERED = ' (unmetered)';

export const identityOf = (name: string, mayPay: boolean): string => (mayPay ? name : name + UNMETERED);

export const nameIn = (identity: string): string => identity.replace(UNMETERED, '');

export const mayHavePaid = (identity: string): boolean => !identity.endsWith(UNMETERED);
