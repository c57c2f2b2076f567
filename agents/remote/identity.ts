/**
 * A worker that pays for no model adds this to its identity on the server. If the worker is then lost with an action,
 * the home can still tell from the server's record that nothing was spent.
 */
const UNMETERED = ' (unmetered)';

export const identityOf = (name: string, mayPay: boolean): string => (mayPay ? name : name + UNMETERED);

export const nameIn = (identity: string): string => identity.replace(UNMETERED, '');

export const mayHavePaid = (identity: string): boolean => !identity.endsWith(UNMETERED);
