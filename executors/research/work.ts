/** All that research does once an attempt has begun. It is built into a file of its own, which other commands never load. */
export { answerQuestion } from './answer.ts';
export { examine, invite } from './challenge.ts';
export { verify } from './verify.ts';
