/** A component imports its style sheet, and the build gathers them into one. */
declare module '*.css';
