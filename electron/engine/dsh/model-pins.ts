import PQueue from 'p-queue';
import * as z from 'zod';
import { modelChoiceSchema, type ModelChoice } from '../../../shared/host';
import { text, type Text } from '../../../shared/text';
import { HostRefusal, type Host } from './host';
import type { Ledger } from '../store/ledger';
import type { Notices } from '../store/notices';
import type { Shelf } from '../store/shelf';

const undoSchema = z.object({ saved: z.string(), selected: modelChoiceSchema });
const UNDO = 'undo';

const leftChanged = (model: string, refusal: string): { title: Text; body: Text } => ({
  title: text(`DSH's default model is now ${model}`, `DSH 的默认模型变成了 ${model}`),
  body: text(
    `A task pinned it, and DSH refused to change it back: ${refusal}\nChoose your default again in DSH. With the bridge, a task never touches it.`,
    `有任务指定了该模型，而 DSH 拒绝改回：${refusal}\n请在 DSH 中重新选择默认模型。安装桥接插件后，任务不会再改动它。`,
  ),
});

/**
 * Without the bridge, DSH pins a conversation's model only by also changing the user's default. So
 * such pins happen one at a time, each with a stored way back, and never while a run is about to
 * read the default.
 */
export class ModelPins {
  readonly #shelf: Shelf<z.output<typeof undoSchema>>;
  readonly #changes = new PQueue({ concurrency: 1 });
  readonly #readers = new Set<Promise<void>>();

  constructor(
    ledger: Ledger,
    private readonly notices: Notices,
  ) {
    this.#shelf = ledger.shelf('default-model', undoSchema);
  }

  async pin(host: Host, conversationId: string, selected: ModelChoice): Promise<void> {
    if (await host.askBridge('pinModel', { sessionId: conversationId, ...selected })) return;
    return this.#changes.add(async () => {
      await Promise.all(this.#readers);
      await this.#undo(host);
      this.#shelf.put(UNDO, { saved: await host.readDefaultModel(), selected });
      try {
        await host.selectModel(conversationId, selected);
      } finally {
        await this.#undo(host);
      }
    });
  }

  /** Finishes a pin that a crash cut short. */
  restore(host: Host): Promise<void> {
    return this.#changes.add(() => this.#undo(host));
  }

  /** Keeps the default as the user set it, until the returned function is called. */
  async holdDefault(host: Host): Promise<() => void> {
    while (this.#changes.pending > 0 || this.#shelf.get(UNDO)) {
      await (this.#changes.pending > 0 ? this.#changes.onIdle() : this.restore(host));
    }
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#readers.add(promise);
    return () => {
      this.#readers.delete(promise);
      resolve();
    };
  }

  async #undo(host: Host): Promise<void> {
    const undo = this.#shelf.get(UNDO);
    if (!undo) return;
    await host.restoreDefaultModel(undo.saved, undo.selected).catch((error: unknown) => {
      if (!(error instanceof HostRefusal)) throw error;
      // Asking again would get the same answer, and hold up every run.
      const { model } = undo.selected;
      this.notices.raise({
        id: `default-model:${model}`,
        kind: 'host',
        ...leftChanged(model, error.message),
      });
    });
    this.#shelf.delete(UNDO);
  }
}
