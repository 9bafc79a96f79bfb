import { text, type Text } from '../../../shared/text';
import type { CommandResult } from './run-command';

/** How a check, a set-up or a verify command went wrong. */
export const commandProblems = {
  exit: (code: number): Text => text(`It exited with code ${code}.`, `退出码为 ${code}。`),
  signal: (signal: string): Text => text(`It was ended by ${signal}.`, `被信号 ${signal} 终止。`),
  killed: text('It was ended by a signal.', '被信号终止。'),
  timeout: (seconds: number): Text =>
    text(`It was stopped after ${seconds} s.`, `运行 ${seconds} 秒后被终止。`),
  notStarted: (error: string): Text =>
    text(`It could not be started: ${error}`, `无法启动：${error}`),
};

export function describeEnd(end: CommandResult['end'], timeoutSeconds: number): Text {
  switch (end.kind) {
    case 'exit':
      return commandProblems.exit(end.code);
    case 'signal':
      return commandProblems.signal(end.signal);
    case 'timeout':
      return commandProblems.timeout(timeoutSeconds);
    case 'not-started':
      return commandProblems.notStarted(end.error);
  }
}

/** The last `characters` of each of a command's two streams. */
export const tailOf = (
  { output, errors }: Record<'output' | 'errors', string>,
  characters: number,
): string =>
  [output, errors]
    .map((stream) => stream.trimEnd().slice(-characters).toWellFormed())
    .filter(Boolean)
    .join('\n');
