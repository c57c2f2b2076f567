/** For putting a request together from a file and from what was typed. */

export { MAX_BYTES, UserDocument } from '../config/document.ts';
export type { Arrival } from '../requests/checking.ts';
export { holdsFields, mergeRequests, openRequestFile, requestIn } from '../requests/request-files.ts';
