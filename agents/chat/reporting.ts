/** A report as a message. */

import type { ReportView } from '../../schemas/index.ts';
import { printable } from '../base/text.ts';
import { structureOfView } from '../policy/free-text.ts';
import type { Settings } from '../runtime/settings.ts';
import type { ReportStyle } from '../views/report/styles.ts';
import { PLAIN } from '../views/report/styles.ts';
import { writeReport } from '../views/report/wording.ts';
import { forChat } from './wording.ts';

/** No list is cut, since the outbox sends a long text whole as a file. */
export function reportForChat({ secrets, config }: Settings, view: ReportView): string {
  const style: ReportStyle = {
    ...PLAIN,
    hint: forChat,
    command: (typed) => forChat(PLAIN.command(typed)),
    zone: config.policies.notify.timezone,
  };
  return printable(writeReport(secrets.scrub(view, structureOfView), style, true));
}
