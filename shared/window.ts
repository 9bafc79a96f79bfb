import * as z from 'zod';
import type { CommandName, InputOf, OutputOf, Reply } from './commands';
import { nothing, query } from './commands/define';
import type { Overview } from './overview';
import type { RunSummary } from './run';
import { identifier } from './schemas';

/** A place in the window. Notifications, the tray and `belfry://` links all lead to one. */
export const routeSchema = z.discriminatedUnion('view', [
  z.object({
    view: z.literal('inbox'),
    runId: identifier.optional(),
    /** A notice, or the proposal that it tells of. */
    noticeId: z.string().optional(),
    /** The task whose next run is shown. */
    taskId: identifier.optional(),
  }),
  z.object({ view: z.literal('tasks') }),
  z.object({
    view: z.literal('editor'),
    taskId: identifier.optional(),
    copyOf: identifier.optional(),
    /** Starts as a plain reminder. */
    reminder: z.boolean().optional(),
  }),
  z.object({
    view: z.literal('records'),
    taskId: identifier.optional(),
    runId: identifier.optional(),
  }),
  z.object({ view: z.literal('reviews'), runId: identifier.optional() }),
  z.object({ view: z.literal('timeline') }),
  z.object({ view: z.literal('settings'), section: z.string().max(40).optional() }),
]);
export type Route = z.output<typeof routeSchema>;

const path = z.string().nullable();

/** What only a desktop can do, and so only the window can ask for. */
export const desktopCommands = {
  'desktop.boot': query(
    'What the window starts from. Pushes follow this call.',
    {},
    z.object({
      route: routeSchema.nullable(),
      locale: z.string(),
      platform: z.string(),
      version: z.string(),
    }),
  ),
  'desktop.openConversation': query(
    "Opens a run's conversation, and marks the run read.",
    { runId: identifier },
    nothing,
  ),
  'desktop.openHost': query("Opens DSH's own page.", {}, nothing),
  'desktop.openLink': query(
    'Opens a web address in the browser.',
    { url: z.url({ protocol: /^https?$/ }) },
    nothing,
  ),
  'desktop.showWorktree': query(
    "Shows a run's worktree in the file manager.",
    { runId: identifier },
    nothing,
  ),
  'desktop.copy': query('Puts text on the clipboard.', { text: z.string() }, nothing),
  'desktop.chooseFolder': query('Asks for a folder.', {}, path),
  'desktop.chooseFile': query('Asks for a file to read.', {}, path),
  'desktop.chooseSavePath': query(
    'Asks where to write a file.',
    { name: z.string().max(200) },
    path,
  ),
  'desktop.exportTasks': query('Asks where, and writes the export of all tasks there.', {}, path),
  'desktop.setUnsaved': query(
    'Whether closing the window would lose a draft.',
    { unsaved: z.boolean() },
    nothing,
  ),
  'desktop.quit': query('Quits, after saying what will not run.', {}, nothing),
};
export type DesktopCommandName = keyof typeof desktopCommands;

export type WindowCommandName = CommandName | DesktopCommandName;
export type WindowInput<Name extends WindowCommandName> = Name extends CommandName
  ? InputOf<Name>
  : z.input<(typeof desktopCommands)[Name & DesktopCommandName]['input']>;
export type WindowOutput<Name extends WindowCommandName> = Name extends CommandName
  ? OutputOf<Name>
  : z.output<(typeof desktopCommands)[Name & DesktopCommandName]['output']>;

export type Push =
  | {
      kind: 'changed';
      overview: Overview;
      /** Whether any task, or what a list shows of one, has changed. */
      tasks: boolean;
      /** The runs that changed, or `many` when lists must be read again. */
      runs: RunSummary[] | 'many';
    }
  | { kind: 'navigate'; route: Route }
  /** The page saves what needs no Save button, and answers with `desktop.setUnsaved`. */
  | { kind: 'closing' };

/** All that the preload gives the page, as `window.belfry`. */
export interface WindowBridge {
  call<Name extends WindowCommandName>(
    name: Name,
    input: WindowInput<Name>,
  ): Promise<Reply<WindowOutput<Name>>>;
  onPush(listener: (push: Push) => void): void;
}
