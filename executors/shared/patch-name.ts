/** The name under which a built-in executor saves its change. Stored results have it, so it cannot change. */
export const PATCH_NAME = 'change.patch';
