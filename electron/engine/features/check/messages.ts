import { text, type Text } from '../../../../shared/text';

export const promptWords = {
  checkOutput: text(
    "This is the output of the task's check command.",
    '以下是本任务检查命令的输出。',
  ),
  earlierCheckOutput: text(
    "This is earlier output of the task's check command, which no run has dealt with yet.",
    '以下是本任务检查命令先前的输出，尚未被任何运行处理完毕。',
  ),
};

export const checkProblems = {
  noWorkspace: text('The conversation has no workspace to run it in.', '该对话没有可用的工作区。'),
};
