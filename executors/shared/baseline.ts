/** Sentences on many subjects. They show how an unrelated text scores, which a few facts or passages cannot. */
export const BASELINE = [
  'The kitchen is cleaned on Thursday mornings.',
  'Anna prefers to be called in the afternoon.',
  'Parcels are left with the neighbour at number nine.',
  'The garden hose is kept behind the shed.',
  'Meetings begin with a round of news from each team.',
  'The car is due for its inspection in autumn.',
  'Use the blue folder for signed contracts.',
  'The choir rehearses in the old town hall.',
  'Functions in this module return null when they find nothing.',
  'The build uses a compiler from the system’s packages.',
  'Commit messages are written in the imperative.',
  'Images are scaled down before they are stored.',
  'The user’s settings are read once, at the start.',
  'Each table has a column with the time of its last change.',
  'Prices on the list do not include delivery.',
  'The report goes to the board at the end of each quarter.',
  'My sister lives near the coast and has two dogs.',
  'The flight leaves from the smaller terminal.',
  'Water boils at a lower temperature in the mountains.',
  'The recipe needs three eggs and a little salt.',
  'Keep your answers short, and leave out greetings.',
  'New colleagues get a key on their first day.',
  'The old version is no longer maintained.',
  'Errors are shown in a banner at the top of the window.',
];

/** The upper of the two in the middle, if their count is even. Undefined if there are none. */
export const medianOf = (scores: number[]): number | undefined =>
  scores.toSorted((a, b) => a - b)[Math.floor(scores.length / 2)];
