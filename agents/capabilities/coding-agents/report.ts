/** The file in which an agent reports on its run. */

import { join } from 'node:path';
import type { AgentTask, Reported } from '../../../executors/capabilities/coding-agents.ts';
import { jsonValuesIn } from '../../../executors/shared/json.ts';
import type { BriefSection, RepliesAuthor, RepliesChallenger } from '../../../schemas/index.ts';
import { decodeText } from '../../../schemas/text.ts';
import { readRegular } from '../../base/disk.ts';
import { oneLine } from '../../base/text.ts';
import { conform } from '../../base/validation.ts';
import { valueAt } from '../../base/values.ts';

const LARGEST_REPORT = 2 ** 20;
const LONGEST_QUOTED = 600;
/** A report with any other outcome holds work back, even if the rest of it is malformed. */
const SUCCESS = /^(finished|done|success|complete|ok)/i;

export const REPORT_SCHEMAS = { author: 'replies-author', challenger: 'replies-challenger' } as const;

/** A task as one agent is given it. */
export interface Assignment extends AgentTask {
  /** It is alone in a folder that the agent may write to. */
  reportFile: string;
  /** What its brief is made of. */
  sections: BriefSection[];
}

export const reportFileIn = (folder: string): string => join(folder, 'report.json');

export function readReport({ role, reportFile }: Pick<Assignment, 'role' | 'reportFile'>): Reported {
  const bytes = readRegular(reportFile, LARGEST_REPORT);
  if (!role || bytes === undefined) return {};
  if (bytes === null) return { reportFault: 'Its report is not a regular file of at most 1 MB.' };
  const text = decodeText(bytes);
  const [value] = jsonValuesIn(text);
  const fault = value === undefined ? 'it is not JSON.' : conform(REPORT_SCHEMAS[role], value)?.message;
  const outcome = valueAt(value, 'outcome');
  const admitsShortfall = typeof outcome === 'string' && !SUCCESS.test(outcome);
  if (fault) {
    const reportFault = `Its report cannot be used: ${fault} It reads: ${oneLine(text, LONGEST_QUOTED)}`;
    return admitsShortfall && role === 'author' ? { reportFault, report: { outcome: 'partial' } } : { reportFault };
  }
  if (role === 'author') return { report: value as RepliesAuthor };
  const { objections } = value as RepliesChallenger;
  if (!admitsShortfall) return { objections };
  return { objections, reportFault: `It says that it has not finished: ${oneLine(text, LONGEST_QUOTED)}` };
}
