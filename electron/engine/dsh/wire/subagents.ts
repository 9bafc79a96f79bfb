import { onRefusal, type LoggedStep } from '../host';
import type { Dialect, SessionRef } from './dialect';
import type { LogEvent } from './log/events';
import { readBack } from './log/pages';
import { StepReader } from './log/steps';
import { endSubagent, foldSubagent, NEW_SUBAGENT, type SubagentStory } from './log/subagent';
import type { Work } from './log/work';
import type { Session } from './replies';
import { ignore } from './sharing';

export interface Subagent {
  id: string;
  parentId: string;
  depth: number;
  story: SubagentStory;
  /** Its log has yet to be read. */
  opening: boolean;
}

/** Follows the logs of a run's subagents, at any depth, as they come to be known. */
export class Subagents {
  readonly #byId = new Map<string, Subagent>();
  readonly #closers: (() => void)[] = [];
  readonly #openings: Promise<void>[] = [];
  #closed = false;

  constructor(
    private readonly dialect: Dialect,
    private readonly sessions: () => Promise<Session[]>,
    private readonly onChange: () => void,
    private readonly onStep: (step: LoggedStep) => void,
  ) {}

  /** Each after its parent. */
  all(): Subagent[] {
    return [...this.#byId.values()];
  }

  /** Takes up those that a session's work names. */
  follow(parentId: string, { children }: Work): void {
    for (const id of Object.keys(children)) this.add(parentId, id);
  }

  add(parentId: string, id: string): void {
    if (this.#byId.has(id) || this.#closed) return;
    const depth = (this.#byId.get(parentId)?.depth ?? 0) + 1;
    const subagent = { id, parentId, depth, story: NEW_SUBAGENT, opening: true };
    this.#byId.set(id, subagent);
    const opened = this.#open(subagent)
      // A crash can lose a new subagent whole, and its parent's log still names it.
      .catch(onRefusal('', () => this.declareEnded(subagent, 'interrupted')))
      .then(() => {
        subagent.opening = false;
        this.onChange();
      });
    // Any other failure has ended the connection.
    opened.catch(ignore);
    this.#openings.push(opened);
  }

  /** Resolves once all that are known by then have been read. */
  async whenRead(): Promise<void> {
    for (const opened of this.#openings) await opened;
  }

  declareEnded(subagent: Subagent, kind: 'interrupted' | 'cancelled'): void {
    subagent.story = endSubagent(subagent.story, { kind });
  }

  close(): void {
    this.#closed = true;
    for (const close of this.#closers.splice(0)) close();
  }

  async #open(subagent: Subagent): Promise<void> {
    let early: LogEvent[] | null = [];
    const steps = new StepReader(subagent.id, subagent.depth, this.onStep);
    const fold = (events: LogEvent[]): void => {
      // A subagent's fork inherits that one's descriptor too.
      const ownFrom = events.findLast(({ kind }) => kind === 'descriptor')?.seq ?? 0;
      for (const event of events) {
        if (event.seq > subagent.story.seq && event.seq >= ownFrom) steps.read(event);
        subagent.story = foldSubagent(subagent.story, event);
      }
      this.follow(subagent.id, subagent.story.work);
      this.onChange();
    };
    const listen = (session: SessionRef) =>
      this.dialect.followLog(session, {
        onEvent: (event) => (early ? void early.push(event) : fold([event])),
        onProgress: (lastEventAt) => void (subagent.story = { ...subagent.story, lastEventAt }),
        onChange: ignore,
      });
    const { id: sessionId, parentId: parentSessionId } = subagent;
    const named = { sessionId, parentSessionId, origin: 'subagent' };
    // Before 0.2, a subagent's address must also say of which kind it is.
    const listed = async () => (await this.sessions()).find((each) => each.sessionId === sessionId);
    const log = await listen(named).catch(
      onRefusal('', async () => listen((await listed()) ?? named)),
    );
    if (this.#closed) return log.close();
    this.#closers.push(() => log.close());
    const history = await readBack(log.newest, (page) =>
      page.some(({ kind }) => kind === 'descriptor'),
    );
    fold([...history, ...early]);
    early = null;
  }
}
