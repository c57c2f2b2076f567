/** Tells whether a sentence gives a figure that was computed. */
import { NUMBER, readingsOf } from '../../shared/amounts.ts';

const SIGNED_NUMBER = new RegExp(`((?<![\\p{L}\\p{N}])[-−+])?\\p{Sc}?(${NUMBER})`, 'gu');

/** With the decimals that it is written to. "2,250" has three only if the value has more than a price would. */
function roundingsOf(written: string, value: number): { stated: number; decimals: number }[] {
  const [first, second] = readingsOf(written);
  const [, afterMark = ''] = /[.,](\d+)$/.exec(written) ?? [];
  if (first === undefined) return [];
  if (second === undefined) {
    const isGrouped = `${first}` === written.replace(/\D/g, '');
    return [{ stated: first, decimals: isGrouped ? 0 : afterMark.length }];
  }
  const isFine = Number(value.toFixed(2)) !== value;
  return [{ stated: first, decimals: 0 }, ...(isFine ? [{ stated: second, decimals: afterMark.length }] : [])];
}

/** It may be written in any country's way, and rounded. A sign may be put in words, as in "a loss of 500". */
export function statesValue(text: string, value: number): boolean {
  return [...text.replace(/\s/g, ' ').matchAll(SIGNED_NUMBER)].some(([, sign, written = '']) => {
    if (sign && (sign === '+') !== value >= 0) return false;
    return roundingsOf(written, value).some(
      ({ stated, decimals }) => Math.abs(stated - Math.abs(value)) <= 0.5 * 10 ** -decimals + Number.EPSILON * stated,
    );
  });
}
