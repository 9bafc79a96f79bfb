import { text, type Text } from '../../../../shared/text';

export const promptWords = {
  announcement: (command: string): Text =>
    text(
      `When you have finished, this command is run in your workspace. The task is done only if it passes:\n${command}`,
      `你结束之后，将在你的工作区中执行以下命令。只有它通过，任务才算完成：\n${command}`,
    ),
  objection: (command: string, problem: Text, triesLeft: number): Text =>
    text(
      `The task is not done, because its verify command failed. ${problem.en} Fix the cause without weakening what the command tests, then give your whole final answer again. Tries left, this one included: ${triesLeft}. The command:\n${command}`,
      `验证命令未通过，任务尚未完成。${problem.zh}请修复原因，不要削弱该命令所验证的内容，然后重新给出完整的最终回答。剩余次数（含本次）：${triesLeft}。命令如下：\n${command}`,
    ),
  output: text('This is the end of its output.', '以下是其输出的末尾部分。'),
};
