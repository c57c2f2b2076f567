/** The upper of the two in the middle, if their count is even. */
export const medianOf = (values: number[], ifEmpty = Number.NaN): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? ifEmpty;
