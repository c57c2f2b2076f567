import { messageOf } from '../../executors/shared/error-message.ts';

export { messageOf };

/** A failure that the user can act on. Anything else that is thrown is a bug. */
export class LoopError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly hint: string,
    readonly exitCode: 1 | 2 = 1,
  ) {
    super(message);
  }
}

export const usageError = (code: string, message: string, hint: string): LoopError =>
  new LoopError(code, message, hint, 2);

export const systemCode = (error: unknown): string => (error as NodeJS.ErrnoException | null)?.code ?? '';

export const DISK_FULL = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** Whether the error leaves nothing in the home able to go on, as opposed to one loop or one source. */
export const isHomeFailure = (error: unknown): boolean =>
  [...DISK_FULL, 'journal_damaged', 'journal_replaced', 'newer_format'].includes(systemCode(error));

export function asLoopError(error: unknown): LoopError {
  if (error instanceof LoopError) return error;
  const { code = '', syscall } = (error ?? {}) as NodeJS.ErrnoException;
  const cause = messageOf(error);
  if (DISK_FULL.includes(code)) {
    const hint = 'The state is as it was before this write. Free some space and run the command again.';
    return new LoopError('disk_full', `The disk is full (${cause}).`, hint);
  }
  if (syscall) {
    const hint = 'Check that the path is what it should be, and that this user may read and write it.';
    return new LoopError('file_system', `The file system refused: ${cause}.`, hint);
  }
  return new LoopError('internal', cause, 'This is a bug. Run it again with LOOP_DEBUG=1, and report what it prints.');
}
