import { runCommandLine } from './run';

// It leaves the exit to Node, since `process.exit` would cut piped output short.
void runCommandLine(process.argv.slice(2));
