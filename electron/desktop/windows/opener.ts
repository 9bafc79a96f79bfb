import { Refusal } from '../../../shared/refusal';
import { isDecidable } from '../../../shared/review-states';
import type { Engine } from '../../engine/engine';
import { dialogMessages } from '../messages';
import { ConversationWindows } from './conversation-windows';
import type { MainWindow } from './main-window';

/** Takes the user to what a run produced. */
export class Opener {
  readonly #conversations = new ConversationWindows();

  constructor(
    private readonly engine: Pick<Engine, 'call' | 'execute' | 'link'>,
    private readonly window: MainWindow,
  ) {}

  /** The review of its changes, else the conversation where it can be shown, else the record. */
  async openResult(runId: string): Promise<void> {
    try {
      const { review } = await this.engine.call('runs.get', { id: runId });
      if (isDecidable(review)) this.window.show({ view: 'reviews', runId });
      else await this.openConversation(runId);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.window.show({ view: 'records', runId });
    }
  }

  /** Throws a refusal that says why it cannot be shown. */
  async openConversation(runId: string): Promise<void> {
    const { conversationId, taskName } = await this.engine.call('runs.get', { id: runId });
    if (!conversationId) throw new Refusal('not-found', dialogMessages.noConversation);
    // DSH would answer an archived or unknown id with a blank conversation.
    const { archived, title } = await this.engine.call('host.conversation', { id: conversationId });
    if (archived) throw new Refusal('not-found', dialogMessages.archived);
    await Promise.all([
      this.#openPage(conversationId, title ?? taskName),
      this.engine.execute('runs.markRead', { ids: [runId] }),
    ]);
  }

  openHost(): Promise<void> {
    return this.#openPage(null, 'DSH');
  }

  async #openPage(conversationId: string | null, title: string): Promise<void> {
    const { link } = this.engine;
    const { origin } = await link.require();
    await this.#conversations
      .open({ origin, cookie: link.cookie(), conversationId, title })
      .catch(() => {
        throw new Refusal('unavailable', dialogMessages.pageFailed);
      });
  }
}
