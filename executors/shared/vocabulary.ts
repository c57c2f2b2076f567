/** English words that count for less than others, or for nothing, when a text is matched against a question. */

export const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** These are dropped from a question. The fragments are what is left of words such as "doesn't" and "we'll". */
export const STOP_WORDS = wordSet(`
  a about above after again all also am an and any anyone anything are as at be because been before being between both
  but by can could d did didn do does doesn doing don during each else for from had has have having he her here him
  his how i if in into is isn it its just ll m me might more most much many must my of on or other our own re s same
  shall she should so some something such t than that the their them then there these they this those through to too
  us ve very was we were what when where whether which while who whom whose why will with without won would you your
  not no
`);

/** These say how to answer, or only carry the sentence. They count for little in ranking, and for nothing as evidence. */
export const FRAMING_WORDS = wordSet(`
  please tell explain describe summarise summarize summary overview recap find look show give know want need say says
  said mean means happen happens work works way possible get make use using used thing things research exactly often
  long best good right kind sort take go put let come several over under up out off down around across behind inside
  outside instead once only now ever still already really actually certain particular specific another every either
  onto upon via per within like
`);

/** Everyday words that a source may well put another way, so that their absence says less than a subject's does. */
export const EVERYDAY_WORDS = wordSet(`
  accept add adjust allow appear apply arrive ask attach automatically avoid become begin big break bring build call
  cause change check choose combine configure connect contain control convert correct create current customise
  customize decide default define detect determine difference different disable easy enable end ensure example exist
  fail fast finish fix follow force handle help hide hold honour include increase keep large leave limit load lose
  lower manage measure missing move multiple name new obtain occur old option override pass perform pick piece prevent
  print problem produce properly provide quick raise reach read real receive recommend reduce register remember remove
  replace require restrict return run save see select send set setting short simple single skip slow small specify
  speed spread start stay stop store support survive switch time try turn twice write wrong
`);
