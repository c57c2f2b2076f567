/** A pattern that matches where any of these does, whatever the case of the letters. */
export const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');
