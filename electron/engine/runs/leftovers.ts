import PQueue from 'p-queue';
import * as z from 'zod';
import { HostRefusal, type FollowQuery, type Host } from '../dsh/host';
import type { Ledger } from '../store/ledger';
import type { Shelf } from '../store/shelf';

const promptSchema = z.object({
  conversationId: z.string(),
  requestId: z.string(),
  after: z.number().nullable(),
});

/** What Belfry has put into DSH and no run needs any more. Each is undone when DSH can be reached. */
export class Leftovers {
  readonly #conversations: Shelf<true>;
  readonly #prompts: Shelf<FollowQuery>;
  readonly #reserved = new Set<string>();
  readonly #sweeps = new PQueue({ concurrency: 1 });

  constructor(ledger: Ledger) {
    this.#conversations = ledger.shelf('unused-conversations', z.literal(true));
    this.#prompts = ledger.shelf('abandoned-prompts', promptSchema);
  }

  /** Called before the conversation is created. Unless `use` follows, it will be archived. */
  reserve(conversationId: string): void {
    this.#conversations.put(conversationId, true);
    this.#reserved.add(conversationId);
  }

  use(conversationId: string): void {
    this.#conversations.delete(conversationId);
  }

  release(conversationId: string): void {
    this.#reserved.delete(conversationId);
  }

  /** For a run that ended while its prompt may still be queued or running. */
  abandon(prompt: FollowQuery): void {
    this.#prompts.put(prompt.requestId, prompt);
  }

  sweep(host: Host): Promise<void> {
    return this.#sweeps.add(async () => {
      await this.#clear(this.#prompts, (_, prompt) => takeBack(host, prompt));
      await this.#clear(this.#conversations, (id) => archiveIfBlank(host, id));
    });
  }

  /** Any new prompt would wake a stranded one, so those go first. */
  async beforePrompt(host: Host): Promise<void> {
    if (this.#prompts.entries().length > 0) await this.sweep(host);
  }

  async #clear<Value>(
    shelf: Shelf<Value>,
    undo: (key: string, value: Value) => Promise<void>,
  ): Promise<void> {
    for (const [key, value] of shelf.entries()) {
      if (this.#reserved.has(key) || shelf.get(key) === undefined) continue;
      try {
        await undo(key, value);
      } catch (error) {
        // A refusal means that there is nothing left to undo.
        if (!(error instanceof HostRefusal)) throw error;
      }
      shelf.delete(key);
    }
  }
}

async function takeBack(host: Host, prompt: FollowQuery): Promise<void> {
  const follower = await host.follow(prompt, () => undefined);
  const { stage, itemId, end, shared } = follower.trace;
  follower.close();
  if (stage === 'queued' && itemId !== null) {
    await host.withdraw(prompt.conversationId, itemId);
    await host.save(prompt.conversationId);
  } else if ((stage === 'claimed' || stage === 'seen') && !end && !shared) {
    await host.cancelTurn(prompt.conversationId);
  }
}

/** DSH's own page can take over a blank conversation, and then it is the user's. */
async function archiveIfBlank(host: Host, conversationId: string): Promise<void> {
  const facts = await host.conversation(conversationId);
  if (facts?.lastRequestId === null) await host.archive(conversationId);
}
