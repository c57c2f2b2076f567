/** The files of a loop, by the action that made them. */

import type { VNode } from 'preact';
import type { EvidenceFile, EvidenceGroup } from '../../../../schemas/evidence.ts';
import { CheckList } from '../review/index.ts';
import { Disclosure } from '../shared/disclosure.tsx';
import { dottedList, plural } from '../shared/format.ts';
import { Words } from '../shared/parts.tsx';
import { FileRow } from './evidence-file.tsx';

export function FileList({ id, files }: { id: string; files: EvidenceFile[] }): VNode | null {
  if (!files.length) return null;
  return (
    <ul class="evidence">
      {files.map((file) => (
        <FileRow key={`${file.sha256} ${file.name} ${file.check}`} id={id} file={file} />
      ))}
    </ul>
  );
}

function Group({
  id,
  group: { action, files, checks },
  isLatest,
}: {
  id: string;
  group: EvidenceGroup;
  isLatest: boolean;
}): VNode {
  const ofCalls = files.filter(({ use }) => use === 'call');
  const failedCount = checks.filter(({ outcome }) => outcome === 'fail').length;
  const summary = (
    <>
      <b>{action ? `Action ${action}` : 'Came with the request'}</b>{' '}
      <span class="quiet">
        · {dottedList(plural(files.length, 'file'), failedCount && `${plural(failedCount, 'check')} failed`)}
      </span>
    </>
  );
  return (
    <div class="card evidence-group">
      <Disclosure summary={summary} startsOpen={isLatest || !action}>
        {checks.length > 0 && <CheckList loop={id} checks={checks} />}
        <FileList id={id} files={files.filter(({ use }) => use !== 'call')} />
        {ofCalls.length > 0 && (
          <Disclosure summary={`Prompts and replies: ${plural(ofCalls.length, 'file')}`}>
            <FileList id={id} files={ofCalls} />
          </Disclosure>
        )}
      </Disclosure>
    </div>
  );
}

export function Evidence({ id, groups }: { id: string; groups: EvidenceGroup[] }): VNode {
  const goneCount = groups.flatMap(({ files }) => files).filter(({ isKept }) => !isKept).length;
  const gone = `No longer kept: ${plural(goneCount, 'file')}. \`retention.artifacts\` sets how long evidence is kept.`;
  return (
    <>
      {goneCount > 0 && (
        <p class="quiet">
          <Words text={gone} />
        </p>
      )}
      {groups.map((group) => (
        <Group key={group.action} id={id} group={group} isLatest={group === groups.at(-1)} />
      ))}
    </>
  );
}
