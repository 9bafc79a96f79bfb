// Refuses a run's next request to the model once it has spent its tokens, or has been stopped.
import * as z from 'zod/mini';
import type { InputOf } from '../contract';
import { isSteerId } from '../our-ids';
import type { Agent, Dsh, Message, Session } from './dsh';
import { isPrompt, senderOf } from './messages';

interface Guard {
  tokensLeft: number;
  /** Whether the conversation's latest turn is the run's. */
  ownsTurn: boolean;
  /** The run's subagents, and after a stop its jobs and goal. */
  ids: Set<string>;
  fenced: boolean;
}

const count = z.catch(z.number(), 0);
const spendingSchema = z.object({
  usage: z.object({
    inputTokens: count,
    outputTokens: count,
    cacheReadTokens: count,
    cacheWriteTokens: count,
  }),
});

/** In memory only, and gone with each conversation. Belfry keeps the count that matters. */
export class Guards {
  /** For prompts that are yet to come through DSH's own API, by request id. */
  readonly #limits = new WeakMap<Session, Map<string, number>>();
  readonly #ofConversation = new WeakMap<Session, Guard>();
  /** Null for a subagent that is the user's. */
  readonly #ofSubagent = new WeakMap<Session, Guard | null>();

  constructor(private readonly dsh: Dsh) {}

  limit({ session }: Agent, { requestId, tokens }: InputOf<'limit'>): void {
    const limits = this.#limits.get(session) ?? new Map<string, number>();
    this.#limits.set(session, limits.set(requestId, tokens));
  }

  fence({ session }: Agent, { ids, inTurn }: InputOf<'fence'>): void {
    const known = this.#ofConversation.get(session)?.ids ?? [];
    this.#ofConversation.set(session, {
      tokensLeft: 0,
      ownsTurn: inTurn,
      ids: new Set([...known, ...ids]),
      fenced: true,
    });
  }

  /** Whether a run's prompt is about to come, or the latest turn is a run's. */
  hasRunIn(session: Session): boolean {
    return Boolean(this.#limits.get(session)?.size) || this.#guardOfWork(session) !== null;
  }

  count(session: Session, event: { type: string; data: unknown }): void {
    const guard = this.#guardOfWork(session);
    if (!guard || !['assistant/message', 'compaction/summary'].includes(event.type)) return;
    const usage = spendingSchema.safeParse(event.data).data?.usage ?? {};
    for (const tokens of Object.values<number>(usage)) guard.tokensLeft -= tokens;
  }

  /** A refusal discards the step's messages, so a step that holds the user's is never refused. */
  refuses({ session }: Agent, messages: Message[], step: number): boolean {
    const prompts = messages.filter(isPrompt);
    const guard = this.#ofConversation.get(session);
    if (prompts.length > 0) this.#takePrompts(session, prompts);
    else if (guard && step === 1) guard.ownsTurn = messages.some((message) => isOf(guard, message));
    return (this.#guardOfWork(session)?.tokensLeft ?? 1) <= 0;
  }

  #takePrompts(session: Session, prompts: Message[]): void {
    const requestId = prompts[0]?.source.rpcId ?? '';
    const tokensLeft =
      prompts[0]?.source.limits?.tokens ?? this.#limits.get(session)?.get(requestId);
    const guard = this.#ofConversation.get(session);
    this.#limits.get(session)?.delete(requestId);
    if (tokensLeft !== undefined)
      this.#ofConversation.set(session, {
        tokensLeft,
        ownsTurn: prompts.length === 1,
        ids: new Set(),
        fenced: false,
      });
    // Whoever writes after a stop may use the run's subagents again.
    else if (guard?.fenced) this.#ofConversation.delete(session);
    else if (guard) guard.ownsTurn = false;
  }

  /** The guard of the run for which this session is working now, if any. */
  #guardOfWork(session: Session): Guard | null {
    const { origin, parentSession } = session.header;
    if (origin !== 'subagent') {
      const guard = this.#ofConversation.get(session);
      return guard?.ownsTurn ? guard : null;
    }
    const parent = this.dsh.get('agents')?.get(parentSession ?? '')?.session;
    if (!parent) return null;
    // A subagent belongs to whoever its parent worked for when it was made.
    if (!this.#ofSubagent.has(session)) this.#ofSubagent.set(session, this.#guardOfWork(parent));
    this.#ofSubagent.get(session)?.ids.add(session.id);
    const guard = this.#guardOver(parent);
    return guard?.ids.has(session.id) ? guard : null;
  }

  #guardOver(session: Session): Guard | undefined {
    const { origin, parentSession } = session.header;
    const parent =
      origin === 'subagent' && this.dsh.get('agents')?.get(parentSession ?? '')?.session;
    return parent ? this.#guardOver(parent) : this.#ofConversation.get(session);
  }
}

/** Before a stop, nothing says whose job or goal a notice is of, so it goes with the last turn. */
function isOf(guard: Guard, message: Message): boolean {
  const id = senderOf(message);
  if (id === undefined) return isSteerId(message.source.rpcId);
  return guard.ids.has(id) || (guard.ownsTurn && !guard.fenced && !message.source.senderSessionId);
}
