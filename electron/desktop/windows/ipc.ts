import { ipcMain } from 'electron';
import type { Reply } from '../../../shared/commands';
import { Refusal } from '../../../shared/refusal';
import { validate } from '../../../shared/validate';
import { desktopCommands, type DesktopCommandName } from '../../../shared/window';
import { CALL_CHANNEL } from '../ipc-names';
import type { Desktop } from '../desktop';
import { dialogMessages } from '../messages';
import { desktopHandlers } from './handlers';

/** The window's one way in. Whatever it sends is validated, here or by the engine. */
export function answerCalls(desktop: Desktop): void {
  const handlers = desktopHandlers(desktop);

  ipcMain.handle(CALL_CHANNEL, async (event, name: unknown, input: unknown) => {
    try {
      if (!desktop.window.sent(event)) throw new Refusal('forbidden', dialogMessages.foreignSender);
      if (!isDesktopCommand(name)) return await desktop.engine.execute(String(name), input);
      const value = await handlers[name](validate(desktopCommands[name].input, input) as never);
      return { ok: true, receipt: null, value } satisfies Reply<unknown>;
    } catch (error) {
      return { ok: false, receipt: null, problem: desktop.problemOf(error) } satisfies Reply<never>;
    }
  });
}

const isDesktopCommand = (name: unknown): name is DesktopCommandName =>
  typeof name === 'string' && Object.hasOwn(desktopCommands, name);
