import type { Landing } from '../../../../shared/landing';
import { landingDetail, landingLabel } from '../../../../shared/messages/landing';
import type { RunSummary } from '../../../../shared/run';
import { text } from '../../../../shared/text';
import type { Stores } from '../../store/stores';

const NOWHERE: Landing = {
  goal: 'branch',
  state: 'working',
  problem: null,
  branch: null,
  pushed: null,
  url: null,
  opened: false,
};

/** A run and its replies share one review, and so one landing. */
export const runIdsOf = ({ id, review }: RunSummary): string[] => [
  ...new Set([...(review?.runIds ?? []), id]),
];
export const keyOf = (run: RunSummary): string => runIdsOf(run)[0] ?? run.id;

/** What the records say of a landing, and what the user is told of it. */
export class Landings {
  constructor(private readonly stores: Pick<Stores, 'ledger' | 'notices'>) {}

  of(run: RunSummary): Landing | null {
    const { runs } = this.stores.ledger;
    return (
      runIdsOf(run)
        .map((id) => runs.get(id)?.landing)
        .find(Boolean) ?? null
    );
  }

  change(run: RunSummary, change: Partial<Landing>): Landing {
    const { ledger } = this.stores;
    const landing = { ...NOWHERE, ...this.of(run), ...change };
    const latest = ledger.runs.get(run.id) ?? run;
    ledger.transaction(() => runIdsOf(latest).forEach((id) => ledger.runs.update(id, { landing })));
    return landing;
  }

  /** For what the run's own outcome cannot say. Each state is told once, however often it is tried. */
  tell(run: RunSummary, landing: Landing): void {
    const id = `${noticePrefix(run)}${run.id}:${landing.state}`;
    const label = landingLabel(landing);
    if (landing.state !== 'retrying') this.forget(run);
    this.stores.notices.raise({
      id,
      kind: landing.state === 'done' ? 'landed' : 'not-landed',
      title: text(`${run.taskName} · ${label.en}`, `${run.taskName} · ${label.zh}`),
      body: landingDetail(landing),
      taskId: run.taskId,
      runId: run.id,
    });
  }

  forget(run: RunSummary): void {
    this.stores.notices.clearStartingWith(noticePrefix(run));
  }
}

const noticePrefix = (run: RunSummary): string => `landing:${keyOf(run)}:`;
