/** Checks everything again from the disk: the journal's chain, each document, the files, signatures and evidence. */

import { join } from 'node:path';
import {
  type Approval,
  type AuditView,
  fits,
  type Loop,
  type Receipt,
  type Result,
  type Verdict,
} from '../../schemas/index.ts';
import { namesIn, readCache, readRegular } from '../base/disk.ts';
import { asLoopError } from '../base/errors.ts';
import { digestOf, sha256 } from '../base/hashing.ts';
import { plural } from '../base/text.ts';
import { commitHistory } from '../persist.ts';
import { readEdit } from '../requests/edits.ts';
import { observeFiles } from '../requests/reconcile-files.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { readArtifact } from '../store/artifacts.ts';
import { hasDrifted, liveDrift, recordDigests, recordDrift } from '../store/drift.ts';
import { upgrade } from '../store/format.ts';
import { Journal } from '../store/journal.ts';
import { statePaths, violationsAt } from '../store/layout.ts';
import type { Stored } from '../store/reader.ts';
import { evidenceKeptSince } from '../upkeep/retention.ts';
import { giveUpMissingKeys, LOST_KEY_HINT } from './lost-keys.ts';

class Audit {
  readonly view: AuditView = {
    ok: true,
    checked: { entries: 0, files: 0, loops: 0, signatures: 0, evidence: 0 },
    faults: [],
    notes: [],
  };
  /** Records from entries up to this one came from another copy of the home, without its key or its artifacts. */
  private adoptedThrough = 0;
  private uncheckable = 0;

  constructor(private readonly runtime: Runtime) {}

  fault(code: string, path: string, message: string): void {
    this.view.ok = false;
    // A pack that cannot be read is one fault, and not one for each of its entries.
    if (code === 'journal_damaged' && this.view.faults.at(-1)?.path === `state/${path}`) return;
    this.view.faults.push({ code, path: `state/${path}`, message });
  }

  journal(): void {
    const journal = new Journal(join(this.runtime.store.folder, 'journal'));
    let previous: string | null | undefined = null;
    for (let seq = 1, last = journal.highest(); seq <= last; seq++, this.view.checked.entries++) {
      const file = `journal/${journal.fileOf(seq)}`;
      try {
        const { prev, hash, changes, facts, format } = journal.read(seq);
        if (previous !== undefined && prev !== previous)
          this.fault('broken_chain', file, 'It does not follow from the entry before it.');
        for (const { path, now, document } of changes) {
          if (now && violationsAt(path, upgrade(path, document, format)).length)
            this.fault('bad_document', file, `Its ${path} does not fit its schema.`);
        }
        if (facts.some(({ type }) => type === 'adopted')) this.adoptedThrough = seq;
        previous = hash;
      } catch (error) {
        this.fault('journal_damaged', file, asLoopError(error).message);
        previous = undefined;
      }
    }
  }

  async files(): Promise<void> {
    const { store } = this.runtime;
    const suspects = [...liveDrift(store.finish()), ...recordDrift(store)];
    const drifted = suspects.length
      ? await store.exclusively(() => suspects.filter((path) => hasDrifted(store, path)))
      : [];
    for (const path of drifted) this.drifted(path);
    const picture = join(store.folder, 'current.json');
    if (readRegular(picture) !== undefined && !fits('state', readCache(picture)))
      this.fault('damaged_file', 'current.json', 'It does not fit its schema.');
    this.view.checked.files = store.catalog.loops.size + store.catalog.files.size + recordDigests(store).size;
    const rejected = namesIn(join(store.folder, 'rejected')).filter((name) => name.endsWith('.reason.txt'));
    if (rejected.length)
      this.view.notes.push(`state/rejected/ holds ${plural(rejected.length, 'file')}, each with its reason.`);
  }

  private drifted(path: string): void {
    const { store } = this.runtime;
    const bytes = readRegular(join(store.folder, path));
    if (bytes === undefined) this.fault('missing_file', path, 'It is missing.');
    else if (!store.stored(path)?.digest) this.fault('unknown_file', path, 'The journal does not know it.');
    else if (path.startsWith('loops/')) this.edited(path, bytes);
    else this.fault('changed_file', path, 'It differs from the journal.');
  }

  private edited(path: string, bytes: Buffer | null): void {
    try {
      const { objection } = readEdit(this.runtime, path, bytes);
      if (objection)
        this.fault('changed_file', path, 'It differs from the journal in more than the fields that are yours.');
      else this.view.notes.push(`state/${path} holds an edit that the next cycle will take in.`);
    } catch (error) {
      this.fault('damaged_file', path, asLoopError(error).message);
    }
  }

  loop(loop: Loop): void {
    const records = this.runtime.store.records(loop.id);
    const read = <Shape>(path: string): Shape | undefined => records.get(path)?.document as Shape | undefined;
    const approvals = [...records]
      .filter(([path]) => path.includes('.approval-'))
      .map(([, { document }]) => document as Approval);
    for (const [path, stored] of records) {
      if (/\.(approval|receipt)-/.test(path)) this.signature(path, stored);
      if (path.endsWith('.result.json')) this.evidence(path, stored);
      const receipt = path.includes('.receipt-') ? (stored.document as Receipt) : undefined;
      if (
        receipt?.approval &&
        !approvals.some(({ id, covers }) => id === receipt.approval && covers === receipt.covers)
      ) {
        this.fault('unapproved', path, 'The approval that it names does not cover it.');
      }
    }
    this.view.checked.loops++;
    if (loop.status !== 'done') return;
    const [result, verdict] = [
      read<Result>(statePaths.record(loop.id, loop.actions, 'result')),
      read<Verdict>(statePaths.record(loop.id, loop.actions, 'verdict')),
    ];
    const closed = statePaths.closed(loop.id);
    if (!result || verdict?.outcome !== 'pass' || !verdict.checks.length)
      this.fault('unverified', closed, 'It is done without a passing verdict.');
    else if (verdict.result !== digestOf(result))
      this.fault('unverified', closed, 'Its verdict is for another result.');
    else if (
      result.effect?.parts.some(
        (_, part) => !records.has(statePaths.record(loop.id, loop.actions, 'receipt', part + 1)),
      )
    ) {
      this.fault('no_receipt', closed, 'It is done, and a part of its effect has no receipt.');
    }
  }

  private signature(path: string, { document, origin }: Stored): void {
    const record = document as Approval | Receipt;
    const finding = this.runtime.signer.check(record);
    const isLost = this.runtime.store.control().lost_keys?.includes(record.signature.key);
    if (finding === 'valid') this.view.checked.signatures++;
    else if (finding === 'foreign' && (isLost || origin <= this.adoptedThrough)) this.uncheckable++;
    else
      this.fault(
        'bad_signature',
        path,
        finding === 'foreign'
          ? `It was not signed with the key in secrets/. ${LOST_KEY_HINT}`
          : 'Its signature does not match.',
      );
  }

  private evidence(path: string, { document, origin }: Stored): void {
    const { outcome, finished_at } = document as Result;
    for (const artifact of outcome.kind === 'produced' ? outcome.evidence : []) {
      const bytes = readArtifact(this.runtime.store.folder, artifact);
      if (bytes && sha256(bytes) === artifact.sha256) this.view.checked.evidence++;
      else if (
        bytes === undefined &&
        (origin <= this.adoptedThrough || finished_at < evidenceKeptSince(this.runtime.store))
      )
        this.uncheckable++;
      else
        this.fault(
          'bad_evidence',
          path,
          `Its evidence ${artifact.name} (${artifact.sha256.slice(0, 12)}) ${bytes === undefined ? 'is missing' : 'has changed'}.`,
        );
    }
  }

  async run(): Promise<AuditView> {
    const { store } = this.runtime;
    this.journal();
    if (!this.view.ok) return this.view;
    await this.files();
    for (const loop of [
      ...store.closedLoops(),
      ...[...store.catalog.loops.keys()].flatMap((id) => store.loop(id) ?? []),
    ])
      this.loop(loop);
    if (this.uncheckable)
      this.view.notes.push(
        `${this.uncheckable} signatures or pieces of evidence cannot be checked: they were adopted, their key is lost, or they are past their retention.`,
      );
    return this.view;
  }
}

export async function audit(runtime: Runtime, repair: boolean): Promise<AuditView> {
  if (repair) {
    await observeFiles(runtime, true);
    await giveUpMissingKeys(runtime);
    await commitHistory(runtime, { thoroughly: true });
  }
  return new Audit(runtime).run();
}
