// The app's executable is both the tray app and, for an installed Belfry, its command line.
import { openDesktop } from './desktop/app';
import { runAsCommandLine } from './desktop/command-line';
import { commandOf } from './desktop/launch';

const command = commandOf(process.argv);
if (command) runAsCommandLine(command);
else openDesktop();
