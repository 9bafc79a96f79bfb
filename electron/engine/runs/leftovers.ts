import * as z from 'zod';
import { SECOND } from '../../../shared/time';
import { permits, type ToolLimit } from '../../../shared/tool-limit';
import { toolLimitSchema } from '../dsh/bridge/contract';
import type { FollowQuery, Host } from '../dsh/host';
import { hostWorker } from '../dsh/host-worker';
import type { HostLink } from '../dsh/link';
import type { Verdict } from '../jobs/job';
import type { JobQueue } from '../jobs/queue';

const LOOK_AGAIN_MS = 2 * SECOND;

const ARCHIVE = { name: 'archive-unused', schema: z.null() };
const TAKE_BACK = {
  name: 'take-back-prompt',
  schema: z.object({
    conversationId: z.string(),
    requestId: z.string(),
    after: z.number().nullable(),
    tools: z.optional(toolLimitSchema),
  }),
};

type SentPrompt = FollowQuery & { tools?: ToolLimit };

/** What Belfry has put into DSH and no run needs any more. Each is undone when DSH can be reached. */
export class Leftovers {
  readonly #reserved = new Set<string>();

  constructor(
    private readonly jobs: JobQueue,
    link: Pick<HostLink, 'host'>,
  ) {
    const isReleased = (id: string): boolean => !this.#reserved.has(id);
    jobs.define(ARCHIVE, hostWorker(link, archiveIfBlank, isReleased));
    jobs.define(
      TAKE_BACK,
      hostWorker(link, (host, _, prompt) => takeBack(host, prompt)),
    );
  }

  /** Called before the conversation is created. Unless `use` follows, it will be archived. */
  reserve(conversationId: string): void {
    this.jobs.add(ARCHIVE, { key: conversationId, data: null });
    this.#reserved.add(conversationId);
  }

  use(conversationId: string): void {
    this.jobs.remove(ARCHIVE, conversationId);
  }

  release(conversationId: string): void {
    this.#reserved.delete(conversationId);
    // The queue reports a fault itself.
    this.jobs.finish(ARCHIVE, conversationId).catch(() => undefined);
  }

  /** For a run that ended while its prompt may still be queued or running. */
  abandon(prompt: SentPrompt): void {
    this.jobs.add(TAKE_BACK, { key: prompt.requestId, data: prompt });
  }

  /** Any new prompt would wake a stranded one, so those go first. */
  beforePrompt(): Promise<void> {
    return this.jobs.finish(TAKE_BACK);
  }

  /** Undoes everything now, instead of at the queue's next look. */
  async sweep(): Promise<void> {
    await this.jobs.finish(TAKE_BACK);
    await this.jobs.finish(ARCHIVE);
  }
}

/** What this host cannot stop wakes the agent when it ends, so that is looked for again and again. */
async function takeBack(host: Host, prompt: SentPrompt): Promise<Verdict> {
  const follower = await host.follow(prompt, () => undefined);
  try {
    const { stage, itemId, waitingFor } = follower.trace;
    if (stage === 'queued' && itemId !== null) {
      await host.withdraw(prompt.conversationId, itemId);
      await host.save(prompt.conversationId);
    } else if ((stage === 'claimed' || stage === 'seen') && waitingFor !== null) {
      await follower.halt({ evenShared: false, ownsConversation: false });
    }
    if (prompt.tools && !permits(prompt.tools, 'schedule_create')) await follower.unschedule();
    return follower.trace.waitingFor !== null && !follower.trace.shared
      ? { retryAt: Date.now() + LOOK_AGAIN_MS }
      : {};
  } finally {
    follower.close();
  }
}

/** DSH's own page can take over a blank conversation, and then it is the user's. */
async function archiveIfBlank(host: Host, conversationId: string): Promise<void> {
  const facts = await host.conversation(conversationId);
  if (facts?.lastRequestId === null) await host.archive(conversationId);
}
