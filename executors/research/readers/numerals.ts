/** The ways in which a list writes a number. */
export type Numeral = (number: number) => string;

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const ORDINAL_ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
/** A file can start a list at any number, and letters grow longer with it. */
const MAX_IN_LETTERS = 3999;

export const LATIN = 'abcdefghijklmnopqrstuvwxyz';
export const RUSSIAN = 'абвгдежзиклмнопрстуфхцчшщыэюя';

/** Outside the range from 1 to `max`, it writes digits. */
const upTo =
  (max: number, numeral: Numeral): Numeral =>
  (number) =>
    number >= 1 && number <= max ? numeral(number) : String(number);

export const upperCase =
  (numeral: Numeral): Numeral =>
  (number) =>
    numeral(number).toUpperCase();

export const roman = upTo(MAX_IN_LETTERS, (number) => {
  let rest = number;
  let text = '';
  for (const [letters, value] of ROMAN) {
    text += letters.repeat(Math.floor(rest / value));
    rest %= value;
  }
  return text;
});

/** After "z" come "aa", "bb" and "cc". */
export const repeatedLetters = (alphabet: string): Numeral =>
  upTo(MAX_IN_LETTERS, (number) =>
    alphabet.charAt((number - 1) % alphabet.length).repeat(Math.ceil(number / alphabet.length)),
  );

/** After "z" come "aa", "ab" and "ac". */
export const countedLetters: Numeral = upTo(MAX_IN_LETTERS, (number) => {
  const carried = Math.floor((number - 1) / LATIN.length);
  return (carried ? countedLetters(carried) : '') + LATIN.charAt((number - 1) % LATIN.length);
});

export const twoDigits: Numeral = (number) => String(number).padStart(2, '0');

export const ordinal: Numeral = (number) =>
  `${number}${ORDINAL_ENDINGS[new Intl.PluralRules('en', { type: 'ordinal' }).select(number)]}`;

export const circled = upTo(20, (number) => '①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳'.charAt(number - 1));

export const chinese = upTo(99, (number) => {
  const digit = (value: number): string => '一二三四五六七八九'.charAt(value - 1);
  const tens = Math.floor(number / 10);
  return (tens > 1 ? digit(tens) : '') + (tens ? '十' : '') + digit(number % 10);
});
