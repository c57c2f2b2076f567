/** For text inside an element of HTML or XML. It is not enough for an attribute. */
export const escapeMarkup = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
