import { text, type Text } from '../../../shared/text';

/** How a check or a verify command went wrong. */
export const commandProblems = {
  exit: (code: number): Text => text(`It exited with code ${code}.`, `退出码为 ${code}。`),
  signal: (signal: string): Text => text(`It was ended by ${signal}.`, `被信号 ${signal} 终止。`),
  killed: text('It was ended by a signal.', '被信号终止。'),
  timeout: (seconds: number): Text =>
    text(`It was stopped after ${seconds} s.`, `运行 ${seconds} 秒后被终止。`),
  notStarted: (error: string): Text =>
    text(`It could not be started: ${error}`, `无法启动：${error}`),
};
