// For whom each agent is working now: for a run, within its limits, or for the user.
import * as z from 'zod/mini';
import { permits, type ToolLimit } from '../../../../../shared/tool-limit';
import type { SecretPlaces } from '../contract';
import type { Dsh, Message, Session } from './dsh';
import { senderOf } from './messages';

/** Null: the user's own work, which has every tool. */
type Limit = (ToolLimit & { hidden: SecretPlaces }) | null;

interface State {
  /** Of its latest turn. A subagent's lasts from turn to turn. */
  limit: Limit;
  /** Of the latest run. Work whose owner is not known is held to it. */
  ofLatestRun: Limit;
  phase: 'idle' | 'opening' | 'working';
  /** The turn that is opening has taken a prompt, which outranks any notice. */
  prompted: boolean;
  /** Who began each of its subagents, jobs and goals. */
  owners: Map<string, Limit>;
  /** A run's workflows in the background, which make subagents during anyone's turn. */
  workflows: Map<string, Limit>;
}

const jobSchema = z.object({ jobId: z.string(), kind: z.optional(z.string()) });
const goalSchema = z.object({ goal: z.object({ id: z.string() }) });
/** Before 0.2, only a tool's result tells of a job. */
const JOB_STARTED = /(?:started|moved to) background job ([\w-]+)/g;

export class Confinement {
  readonly #states = new WeakMap<Session, State>();

  constructor(private readonly dsh: Dsh) {}

  limitOf(session: Session): Limit {
    return this.#stateOf(session)?.limit ?? null;
  }

  /** An agent has taken a message from its queue, and its request is about to be put together. */
  claim(session: Session, message: Message): void {
    const { limits } = message.source;
    const sent = limits && { ...limits.tools, hidden: limits.hidden };
    if (sent && !this.#states.has(session)) this.#states.set(session, newState(sent));
    if (session.header.origin === 'subagent') return this.#claimInSubagent(session);
    const state = this.#states.get(session);
    if (!state) return;
    if (sent) {
      state.limit = state.ofLatestRun = sent;
      state.prompted = true;
    } else if (state.phase === 'opening' && !state.prompted) {
      // Whoever joins a turn later changes nothing: it goes on with the work that it began.
      state.prompted = message.source.kind === 'user';
      state.limit = state.prompted ? null : (ownerOf(state, message) ?? state.limit);
    }
  }

  observe(session: Session, { type, data }: { type: string; data: unknown }): void {
    const state = this.#stateOf(session);
    if (!state || session.header.origin === 'subagent') return;
    const own = (id: string | undefined): void => {
      if (id && !state.owners.has(id))
        state.owners.set(id, state.phase === 'idle' ? null : state.limit);
    };
    switch (type) {
      case 'turn/start':
        return void Object.assign(state, { phase: 'opening', prompted: false, limit: null });
      case 'step/start':
        return void (state.phase = 'working');
      case 'turn/end':
        return void (state.phase = 'idle');
      case 'goal/change':
        return own(goalSchema.safeParse(data).data?.goal.id);
      case 'job/registered': {
        const { jobId, kind } = jobSchema.parse(data);
        if (kind === 'workflow' && state.limit) state.workflows.set(jobId, state.limit);
        return void state.owners.set(jobId, state.limit);
      }
      case 'job/settled':
        return void state.workflows.delete(jobSchema.parse(data).jobId);
      case 'tool/result':
        for (const [, id] of JSON.stringify(data).matchAll(JOB_STARTED)) own(id);
    }
  }

  /** A run that writes to a subagent of the user's, or of an earlier run, gains nothing by it. */
  #claimInSubagent(session: Session): void {
    const parent = this.#parentOf(session);
    const state = this.#stateOf(session);
    if (!state || !parent?.limit || parent.phase === 'idle') return;
    state.limit = parent.limit;
    parent.owners.set(session.id, parent.limit);
  }

  /** Undefined where no run has been. A subagent's is settled when it is first seen. */
  #stateOf(session: Session): State | undefined {
    const known = this.#states.get(session);
    const parent = known ? undefined : this.#parentOf(session);
    if (!parent) return known;
    if (!parent.owners.has(session.id))
      parent.owners.set(session.id, parent.limit ?? [...parent.workflows.values()].at(-1) ?? null);
    const state = newState(parent.owners.get(session.id) ?? null);
    this.#states.set(session, state);
    return state;
  }

  #parentOf({ header: { origin, parentSession = '' } }: Session): State | undefined {
    const parent = origin === 'subagent' && this.dsh.get('agents')?.get(parentSession)?.session;
    return parent ? this.#stateOf(parent) : undefined;
  }
}

const newState = (limit: Limit): State => ({
  limit,
  ofLatestRun: limit,
  phase: 'working',
  prompted: false,
  owners: new Map(),
  workflows: new Map(),
});

/** Whose work a notice or a reminder carries on. */
function ownerOf({ owners, ofLatestRun }: State, message: Message): Limit {
  const sender = senderOf(message);
  if (sender !== undefined) return owners.has(sender) ? (owners.get(sender) ?? null) : ofLatestRun;
  const isReminder = message.source.kind === 'schedule';
  return isReminder && ofLatestRun && !permits(ofLatestRun, 'schedule_create') ? null : ofLatestRun;
}
