/** The files that are drawn as pictures. An SVG is not among them: it can hold scripts, and is shown as text. */
export const BITMAP = /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i;
