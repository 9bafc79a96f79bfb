import type { CommandName, InputOf, OutputOf } from '../../../shared/commands';
import { invalid } from '../../../shared/refusal';
import { call } from '../connection';
import { fail } from '../failure';
import { say, words } from '../language';
import { problems } from '../messages';
import { command, option, show } from '../program';
import { details } from '../table';
import { printableJson } from '../terminal';
import { fileText, portNumber } from '../values';
import { hostRows } from '../views/host';
import { localTime } from '../views/time';

export function addEngineCommands(): void {
  command({
    usage: 'serve',
    about: ['run the engine in the foreground, with no desktop', '在前台运行引擎，不需要桌面'],
    options: [
      option('--port <port>', 'listen on this port from now on', '今后监听此端口', portNumber),
      option('--no-bridge', "keep Belfry's bridge out of DSH", '不把 Belfry 的桥接插件加入 DSH'),
    ],
  }).action(async () => (await import('../launch')).serve());

  command({ usage: 'status', about: ['what is running, and where', '运行状态和位置'] }).action(
    async () => show(await call('status', {}), statusWords),
  );

  command({
    usage: 'doctor',
    about: ['what is wrong, and how to mend it', '诊断问题并给出解决办法'],
    options: [
      option('--self-test', 'run a harmless task through DSH', '通过 DSH 运行一个无害的任务'),
    ],
  }).action(async ({ selfTest }: { selfTest?: true }) => {
    const report = await call(selfTest ? 'doctor.selfTest' : 'doctor', {});
    await show(report, ({ findings }) =>
      findings
        .flatMap(({ level, message, advice }) => [
          `${level.padEnd(9)}${say(message)}`,
          ...(advice ? [`${''.padEnd(9)}${say(advice)}`] : []),
        ])
        .map((lines) => lines.replaceAll('\n', '\n'.padEnd(10)))
        .join('\n'),
    );
    const fault = report.findings.find(({ level }) => level === 'error');
    if (fault) fail(say(fault.message));
  });

  command({
    usage: 'notices',
    about: ['what Belfry has to tell you beside outcomes', '运行结果之外的通知'],
    options: [option('--dismiss <notice>', 'dismiss one first', '先关闭一条通知')],
  }).action(async ({ dismiss }: { dismiss?: string }) => {
    if (dismiss !== undefined) await call('notices.dismiss', { id: dismiss });
    await show(
      (await call('overview', {})).notices,
      (notices) =>
        notices.map(({ id, title, body }) => `${say(title)}  [${id}]\n  ${say(body)}`).join('\n') ||
        words('No notices.', '没有通知。'),
    );
  });

  command({
    usage: 'call <command> [json]',
    about: [
      'run any command of the HTTP API; - reads standard input',
      '执行 HTTP API 的任意命令；- 表示从标准输入读取',
    ],
    examples: ['call timeline', `call tasks.bulk '{"ids":["a","b"],"action":"resume"}'`],
  }).action(async (name: string, json: string = '{}') => {
    const input = parsedInput(json === '-' ? await fileText('-', 'json') : json);
    // The engine checks both the name and the input.
    await show(await call(encodeURIComponent(name) as CommandName, input), printableJson);
  });
}

function parsedInput(json: string): InputOf<CommandName> {
  try {
    return JSON.parse(json) as InputOf<CommandName>;
  } catch {
    throw invalid('json', problems.notJson);
  }
}

function statusWords(status: OutputOf<'status'>): Promise<string> {
  const { active, paused, ended, proposed, open, unread } = status.counts;
  return details([
    ['Belfry', `${status.version}, pid ${status.pid}`],
    [words('Data folder', '数据文件夹'), status.home],
    ['API', status.apiUrl],
    ...hostRows(status.host),
    [
      words('Schedule', '计划'),
      status.paused ? words('All tasks are paused', '全部任务已暂停') : null,
    ],
    [
      words('Tasks', '任务'),
      words(
        `${active} active, ${paused} paused, ${ended} ended, ${proposed} proposed`,
        `已启用 ${active}，已暂停 ${paused}，已结束 ${ended}，待确认 ${proposed}`,
      ),
    ],
    [
      words('Runs', '运行'),
      words(`${open} open, ${unread} unread`, `未结束 ${open}，未读 ${unread}`),
    ],
    [words('Next run', '下次运行'), localTime(status.nextStartsAt)],
  ]);
}
