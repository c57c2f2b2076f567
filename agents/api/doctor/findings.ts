import type { Finding } from '../../../schemas/index.ts';

export const fine = (area: string, message: string): Finding => ({ area, level: 'ok', message, remedy: null });
export const advice = (area: string, message: string, remedy: string): Finding => ({
  area,
  level: 'advice',
  message,
  remedy,
});
export const problem = (area: string, { message, hint }: { message: string; hint?: string }): Finding => ({
  area,
  level: 'problem',
  message,
  remedy: hint ?? 'Run `loop doctor` again.',
});
