import { bridgeWords } from '../../shared/messages/bridge';
import type { Engine } from '../engine/engine';

/**
 * The first-run page offers the bridge. Whoever has finished that page, or passed it by and made a
 * task for DSH, gets the bridge unless they declined it, and is told so.
 */
export function keepBridge(engine: Engine): void {
  const { events, settings, tasks, notices, log } = engine;
  const willAsk = (): boolean =>
    !settings.current.firstRunDone &&
    tasks.all().every(({ target }) => target.kind === 'notification');

  async function keep(): Promise<void> {
    try {
      if (!(await engine.keepBridge(willAsk()))) return;
      const { installed: title, announcement: body } = bridgeWords;
      notices.raise({ id: 'bridge-installed', kind: 'host', title, body });
    } catch (error) {
      log.error('keeping the bridge', error);
    }
  }

  void keep();
  events.on('tasks-saved', () => {
    if (settings.current.bridge === 'ask' && !willAsk()) void keep();
  });
}
