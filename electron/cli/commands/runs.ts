import { setTimeout as sleep } from 'node:timers/promises';
import { isLanding } from '../../../shared/landing';
import { runNotes } from '../../../shared/messages/runs';
import { stepWords } from '../../../shared/messages/steps';
import { invalid, Refusal } from '../../../shared/refusal';
import type { PendingRequest, RequestAnswer, Run } from '../../../shared/run';
import type { Option } from 'commander';
import { call } from '../connection';
import { fail } from '../failure';
import { say } from '../language';
import { problems } from '../messages';
import { command, option, repeatable, show } from '../program';
import { draftFrom, draftOfTask } from '../task-draft';
import { taskOptions, type TaskFlags } from '../task-flags';
import { fileText, seconds } from '../values';
import { causeOf, outcome, progressTeller, runDetails } from '../views/runs';

interface WaitFlag {
  wait?: true;
}

interface AnswerFlags {
  approve?: true;
  deny?: true;
  reply?: string[];
}

const waitOption = (): Option =>
  option(
    '--wait',
    'wait for the end; exit 1 unless it went well',
    '等待运行结束；未成功则退出码为 1',
  );

export function addRunCommands(): void {
  command({
    usage: 'run <id>',
    about: ['run a task now', '立即运行任务'],
    options: [
      option(
        '--input <text>',
        'give the agent this as data; - reads standard input',
        '把这段文本作为数据交给智能体；- 表示读取标准输入',
      ),
      waitOption(),
    ],
    examples: [
      'run ID --wait',
      'run ID --input - < build.log',
      'run ID --wait --json | jq -r .answer',
    ],
  }).action(async (id: string, flags: WaitFlag & { input?: string }) => {
    const input = flags.input === '-' ? await fileText('-', '--input') : flags.input;
    await report(await call('tasks.run', { id, input }), flags);
  });

  command({
    usage: 'test [id]',
    about: [
      'run a task with any changes, or the options of add, once; nothing is saved',
      '试运行一个任务（可同时修改）或 add 的选项，不保存',
    ],
    options: taskOptions,
    examples: [
      'test --name Digest --prompt-file digest.md --workspace .',
      'test ID --prompt-file new.md',
    ],
  }).action(async (taskId: string | undefined, flags: TaskFlags) => {
    const draft = await (taskId === undefined
      ? draftFrom({ when: 'in 1h', ...flags })
      : draftOfTask(taskId, flags));
    await report(await call('tasks.test', { ...draft, taskId }), { wait: true });
  });

  command({
    usage: 'cancel <run>',
    about: ['stop a run; it undoes nothing', '停止运行；不会撤销已完成的操作'],
  }).action(async (id: string) =>
    show(
      await call('runs.cancel', { id }),
      async (run) => `${await runDetails(run)}\n\n${say(runNotes.cancelUndoesNothing)}`,
    ),
  );

  command({
    usage: 'retry <run>',
    about: ["send an ended run's instruction again", '重新发送已结束运行的指令'],
    options: [waitOption()],
  }).action(async (id: string, flags: WaitFlag) => report(await call('runs.retry', { id }), flags));

  command({
    usage: 'continue <run>',
    about: ['tell a run that was cut short to carry on', '让被中断的运行继续'],
    options: [waitOption()],
  }).action(async (id: string, flags: WaitFlag) =>
    report(await call('runs.continue', { id }), flags),
  );

  command({
    usage: 'reply <run> <text>',
    about: [
      "follow up in an ended run's conversation; - reads standard input",
      '在已结束运行的对话中继续回复；- 表示读取标准输入',
    ],
    options: [waitOption()],
    examples: ['reply RUN "Add a test for that, too" --wait'],
  }).action(async (id: string, typed: string, flags: WaitFlag) => {
    const text = typed === '-' ? await fileText(typed, 'TEXT') : typed;
    await report(await call('runs.reply', { id, text }), flags);
  });

  command({
    usage: 'steer <run> <text>',
    about: [
      'tell the agent of a running run something; - reads standard input',
      '向正在运行的智能体补充指示；- 表示读取标准输入',
    ],
    examples: ['steer RUN "Leave the vendor folder alone"'],
  }).action(async (id: string, typed: string) => {
    const text = typed === '-' ? await fileText(typed, 'TEXT') : typed;
    await show(await call('runs.steer', { id, text }), () => say(stepWords.onItsWay));
  });

  command({
    usage: 'answer <run>',
    about: ['answer an approval or a question', '回应批准请求或提问'],
    options: [
      option('--approve', 'allow it once', '批准一次').conflicts(['deny', 'reply']),
      option('--deny', 'deny it, or dismiss the question', '拒绝，或忽略提问').conflicts('reply'),
      repeatable(
        option('--reply <text>', 'once for each question, in order', '按顺序为每个问题各提供一次'),
      ),
    ],
    examples: [
      'record RUN',
      'answer RUN --approve',
      'answer RUN --reply "Use the staging database"',
    ],
  }).action(async (id: string, flags: AnswerFlags) => {
    const [request] = (await call('runs.get', { id })).requests;
    if (!request) throw new Refusal('conflict', problems.nothingAsked);
    const answer = answerTo(request, flags);
    await show(await call('runs.answer', { id, request: request.id, answer }), runDetails);
  });

  command({
    usage: 'snooze <run>',
    about: ['show a reminder again later', '稍后再次提醒'],
    options: [
      option('--for <duration>', 'how much later', '推迟多久', seconds).default(600, '10m'),
    ],
  }).action(async (id: string, flags: { for: number }) =>
    show(await call('runs.snooze', { id, seconds: flags.for }), runDetails),
  );
}

async function report(started: Run, { wait }: WaitFlag): Promise<void> {
  const run = wait ? await ended(started) : started;
  await show(run, runDetails);
  if (wait && run.state === 'done' && run.landing?.problem) fail(say(run.landing.problem));
  if (!wait || run.state === 'done' || run.reason === 'nothing-to-do') return;
  const advice = causeOf(run)?.advice;
  fail(`${outcome(run)}. ${advice ? say(advice) : ''}`);
}

async function ended(started: Run): Promise<Run> {
  let run = started;
  const tellProgress = progressTeller();
  while (run.finishedAt === null) {
    await tellProgress(run);
    run = await call('runs.wait', { id: run.id, state: run.state });
  }
  while (isLanding(run)) {
    await sleep(200);
    run = await call('runs.get', { id: run.id });
  }
  return run;
}

function answerTo(request: PendingRequest, { approve, deny, reply }: AnswerFlags): RequestAnswer {
  if (deny) return { kind: 'deny' };
  if (request.kind === 'approval') {
    if (approve) return { kind: 'approve' };
    throw new Refusal('invalid', problems.wrongAnswer('--approve / --deny'));
  }
  if (!reply) throw new Refusal('invalid', problems.wrongAnswer('--reply / --deny'));
  if (reply.length !== request.questions.length) {
    throw invalid('--reply', problems.replyCount(request.questions.length));
  }
  const answers = request.questions.map(({ id, options }, index) => {
    const typed = reply[index] ?? '';
    return options.includes(typed)
      ? { id, selected: [typed] }
      : { id, selected: [], custom: typed };
  });
  return { kind: 'reply', answers };
}
