/** Says what was not read: sources that could not be, and the parts that were left out of others. */
import type { Artifact, Citation } from '../../schemas/index.ts';
import type { Inquiry } from './inquiry.ts';
import { isAboutMedia } from './readers/omissions.ts';
import type { Source } from './sources/library.ts';

const MAX_UNNAMED_SHOWN = 8;
const FILE_NAME = 'not-read.txt';
const FOLDER_LEFT_OUT = 'The files in a folder were left out. Ask about a subject in them, or for a summary.';

export interface Gaps {
  /** On the sources that the owner named or that the answer cites, and on the search itself. */
  main: string[];
  others: string[];
  /** The whole list, if it is too long to show. */
  evidence: Artifact[];
}

/**
 * Each source that the owner named, or that the answer cites, is always shown. So are all pictures, if nothing is
 * cited. An answer that is only from named sources leaves out the rest of the workspace.
 */
export async function describeGaps(inquiry: Inquiry, citations: Citation[]): Promise<Gaps> {
  const { library } = inquiry;
  const { artifacts } = inquiry.tools;
  const cited = new Set(citations.map(({ source }) => source));
  const matters = ({ name, isNamed }: Source): boolean => isNamed || cited.has(name);
  const gapsOf = (sources: Source[]): string[] => sources.flatMap((source) => library.describeGaps(source));
  const named = gapsOf(library.sources.filter(matters));
  const isAboutNamed = cited.size > 0 && [...cited].every((name) => library.find(name)?.isNamed);
  const rest = gapsOf(
    library.sources.filter((source) => !matters(source) && (!isAboutNamed || source.isInNamedFolder)),
  );
  const others = [...rest.filter((gap) => !isAboutMedia(gap)), ...(cited.size ? [] : rest.filter(isAboutMedia))];
  const main = [...named, ...library.notes];
  if ((await inquiry.overview())?.leavesOutFolder) main.push(FOLDER_LEFT_OUT);
  if (library.meaningProblem) main.push(library.meaningProblem);
  if (others.length <= MAX_UNNAMED_SHOWN) return { main, others, evidence: [] };
  const file = await artifacts.save(FILE_NAME, `${[...main, ...others].join('\n')}\n`);
  const more = `${others.length - MAX_UNNAMED_SHOWN} more like these are in ${artifacts.pathOf(file)}.`;
  return { main, others: [...others.slice(0, MAX_UNNAMED_SHOWN), more], evidence: [file] };
}
