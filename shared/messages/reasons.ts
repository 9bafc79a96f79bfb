import type { Reason } from '../run';
import { text, type Text } from '../text';

type Pair = [en: string, zh: string];

const reason = (label: Pair, advice: Pair): { label: Text; advice: Text } => ({
  label: text(...label),
  advice: text(...advice),
});

/** For each reason code: what happened, and what to do about it. */
export const reasonMessages: Record<Reason, { label: Text; advice: Text }> = {
  'host-unreachable': reason(
    ['DSH is not reachable', '无法连接 DSH'],
    [
      'Start DSH, or connect it in Settings. The run goes ahead as soon as it answers.',
      '请启动 DSH，或在设置中连接。连上后会立即运行。',
    ],
  ),
  'off-peak': reason(
    ['Waiting for off-peak hours', '等待闲时'],
    [
      'It starts when the price drops. Use Run now if it cannot wait.',
      '降价后即开始。如需立刻执行，请点“立即运行”。',
    ],
  ),
  'finish-by': reason(
    ['Waiting for the cheapest start', '等待最省钱的开始时间'],
    [
      'It starts in time for its deadline. Use Run now if it cannot wait.',
      '它会赶在截止时间前开始。如需立刻执行，请点“立即运行”。',
    ],
  ),
  queue: reason(
    ['Queued behind other runs', '排在其他运行之后'],
    [
      'It starts when one of them ends. Settings can allow more at once.',
      '有运行结束后即开始。可在设置中提高同时运行数。',
    ],
  ),
  'conversation-busy': reason(
    ['The conversation is busy', '对话正忙'],
    ['It is sent when the current turn ends.', '当前这一轮结束后即发送。'],
  ),
  'bridge-missing': reason(
    ["Belfry's bridge in DSH does not answer", 'DSH 中的 Belfry 桥接插件没有响应'],
    [
      'Runs wait for it, as it holds them to their tools. Run "belfry bridge install", or restart DSH. To go on without it, remove it in Settings or with "belfry bridge remove".',
      '桥接插件负责限制运行可用的工具，因此运行会等待它恢复。请执行“belfry bridge install”或重启 DSH。若不再使用它，请在设置中或用“belfry bridge remove”移除。',
    ],
  ),
  'tool-not-allowed': reason(
    ['It was stopped for calling a tool outside its list', '因调用了不在允许范围内的工具而被停止'],
    [
      'The call may have had effect; any reminder that it made is removed. With the bridge, such a call is refused before it runs.',
      '该调用可能已经生效；它创建的提醒已被删除。安装桥接插件后，这类调用会在执行前被拒绝。',
    ],
  ),
  retry: reason(
    ['Waiting to retry', '等待重试'],
    ['It is sent again after the delay that the task sets.', '将在任务设定的间隔后再次发送。'],
  ),
  snoozed: reason(
    ['Snoozed', '已推迟'],
    ['It shows again at the time that you chose.', '将在你选择的时间再次提醒。'],
  ),
  paused: reason(
    ['Paused', '已暂停'],
    [
      'Nothing starts during a pause. Resume, or use Run now.',
      '暂停期间不会开始运行。请恢复，或点“立即运行”。',
    ],
  ),
  asleep: reason(
    ['The computer was asleep', '电脑处于睡眠状态'],
    [
      'Belfry cannot wake it. Keep it awake, or let the task catch up.',
      'Belfry 无法唤醒电脑。请保持唤醒，或允许任务补跑。',
    ],
  ),
  'app-not-running': reason(
    ['Belfry was not running', 'Belfry 未在运行'],
    ['Turn on "Start at login" in Settings.', '请在设置中开启“登录时启动”。'],
  ),
  'records-lost': reason(
    ['The records of that time were lost', '当时的运行记录已丢失'],
    [
      'It may have run, so it is not run again. Use "Run now" if it did not.',
      '它可能已经运行过，因此不会重跑。如果没有，请使用“立即运行”。',
    ],
  ),
  'workspace-missing': reason(
    ['The workspace folder is missing', '工作区文件夹不存在'],
    [
      'Bring the folder back or reconnect its drive, or choose another in the task.',
      '请恢复该文件夹或重新连接其驱动器，或在任务中另选一个。',
    ],
  ),
  'workspace-too-wide': reason(
    [
      "The task could write in Belfry's or DSH's own folder",
      '该任务可以写入 Belfry 或 DSH 自己的文件夹',
    ],
    [
      'That would give it full control of both. Choose a narrower workspace, such as one project, or make it read-only.',
      '这会让它完全控制两者。请选择范围更小的工作区（如某个项目），或改为只读。',
    ],
  ),
  'conversation-missing': reason(
    ['DSH has no such conversation', 'DSH 中没有该对话'],
    ['Choose another conversation in the task.', '请在任务中另选一个对话。'],
  ),
  'conversation-archived': reason(
    ['The conversation is archived', '对话已归档'],
    ['Choose another conversation in the task.', '请在任务中另选一个对话。'],
  ),
  'preset-missing': reason(
    ['DSH has no such preset', 'DSH 中没有该预设'],
    ['Choose another preset in the task.', '请在任务中另选一个预设。'],
  ),
  'preset-not-read-only': reason(
    ['The preset does not enforce read-only', '该预设无法保证只读'],
    [
      'Choose the standard preset, with its original shell and file tools, or give the task workspace-write.',
      '请选择标准预设并保留 DSH 自带的命令行和文件工具，或授予任务工作区写入权限。',
    ],
  ),
  'model-missing': reason(
    ['DSH does not offer the pinned model or effort', 'DSH 未提供指定的模型或推理强度'],
    [
      'Choose another in the task. Belfry never substitutes one.',
      '请在任务中另选。Belfry 不会自行替换。',
    ],
  ),
  'permission-unconfirmed': reason(
    ['DSH did not confirm the permission', 'DSH 未确认权限'],
    [
      'The prompt was not sent. Check that "/permission read-only" works in a conversation in DSH.',
      '指令未发送。请确认在 DSH 的对话中可以使用“/permission read-only”。',
    ],
  ),
  'worktree-unavailable': reason(
    ['No worktree could be made', '无法创建工作树'],
    [
      'The workspace must be in a Git repository with a commit, and git must be installed.',
      '工作区须位于已有提交的 Git 仓库中，且已安装 git。',
    ],
  ),
  'bad-key': reason(
    ['The API key was refused', 'API 密钥被拒绝'],
    ["Correct the key in DSH's settings.", '请在 DSH 设置中更正密钥。'],
  ),
  'signed-out': reason(
    ['DSH is signed out of the DeepSeek account', 'DSH 已退出 DeepSeek 账号'],
    ['Sign in again in DSH.', '请在 DSH 中重新登录。'],
  ),
  'no-balance': reason(
    ['The account has no balance', '账户余额不足'],
    ['Top up the account.', '请为账户充值。'],
  ),
  'rate-limit': reason(
    ['The rate limit was reached', '已达到速率限制'],
    [
      'Belfry keeps trying for a day. If this happens often, allow fewer runs at once.',
      'Belfry 会持续重试一天。如果经常出现，请减少同时运行数。',
    ],
  ),
  'model-outage': reason(
    ['The model service is not answering', '模型服务暂时不可用'],
    [
      'Belfry keeps trying for a day, in the same conversation.',
      'Belfry 会在同一对话中持续重试一天。',
    ],
  ),
  'folder-busy': reason(
    ['Another run is writing in its folder', '另一个运行正在写入它的文件夹'],
    [
      'It starts when that one ends. With a worktree, it need not wait.',
      '那个运行结束后即开始。使用工作树则无需等待。',
    ],
  ),
  'tool-call-as-text': reason(
    ['The model wrote its tool call as text', '模型把工具调用写成了文本'],
    [
      'Nothing ran, even after it was asked again. Retry, or choose another model.',
      '提醒之后仍未执行。请重试，或换一个模型。',
    ],
  ),
  'agent-gave-up': reason(
    ['The agent could not do it', '智能体未能完成任务'],
    ['Read why, mend that, then continue or retry.', '请查看原因，处理后继续或重试。'],
  ),
  'may-have-run': reason(
    ['It may have run already', '它可能已经运行过'],
    [
      'The records may be older than the work, and DSH cannot settle it. If it has not run, retry.',
      '记录可能早于实际情况，而 DSH 无法确认。如果它尚未运行，请重试。',
    ],
  ),
  'model-error': reason(
    ['The model service failed', '模型服务出错'],
    ['Read the error, then retry.', '请查看错误信息后重试。'],
  ),
  'output-limit': reason(
    ['The answer reached the output limit', '回答达到输出上限'],
    ['Continue the run, or ask for less.', '请继续运行，或缩小任务范围。'],
  ),
  'host-refused': reason(
    ['DSH refused the run', 'DSH 拒绝了该运行'],
    ["Mend what DSH's error names, then retry.", '请根据 DSH 的错误信息修正后重试。'],
  ),
  'conversation-held': reason(
    ['Another DSH has the conversation open', '另一个 DSH 正占用该对话'],
    [
      'Two hosts are running on one data folder. Stop the other one, or connect Belfry to it, then retry.',
      '有两个 DSH 在使用同一个数据文件夹。请停止另一个，或让 Belfry 连接到它，然后重试。',
    ],
  ),
  'host-interrupted': reason(
    ['DSH stopped mid-turn', 'DSH 在运行途中停止'],
    ['Check what was done, then continue the run.', '请检查已完成的部分，然后继续运行。'],
  ),
  timeout: reason(
    ['It ran past its timeout', '运行超时'],
    ['Continue the run, or give the task more time.', '请继续运行，或延长任务的超时时间。'],
  ),
  'cancelled-by-user': reason(
    ['You cancelled it', '你取消了该运行'],
    [
      'Nothing that the agent had done is undone. Retry if you still want it.',
      '智能体已完成的操作不会撤销。如仍需要，请重试。',
    ],
  ),
  'stopped-in-dsh': reason(
    ['It was stopped in DSH', '已在 DSH 中停止'],
    ['Continue or retry if you still want it.', '如仍需要，请继续或重试。'],
  ),
  'stopped-by-plugin': reason(
    ['A plugin in DSH stopped it', 'DSH 中的插件停止了该运行'],
    ["See the plugin's reason, then continue or retry.", '请查看插件给出的原因，然后继续或重试。'],
  ),
  'run-token-limit': reason(
    ['It reached the token limit for one run', '已达到单次运行的 token 上限'],
    [
      'Check that the agent was not looping, then raise the limit.',
      '请确认智能体没有陷入循环，再提高上限。',
    ],
  ),
  'task-token-limit': reason(
    ["The task reached today's token limit", '该任务已达到今日 token 上限'],
    ['It runs again tomorrow, or once you raise the limit.', '明天或提高上限后会再次运行。'],
  ),
  'daily-token-limit': reason(
    ["All tasks together reached today's token limit", '所有任务合计已达到今日 token 上限'],
    [
      'They run again tomorrow, or once you raise the limit in Settings.',
      '明天或在设置中提高上限后会再次运行。',
    ],
  ),
  'run-cost-limit': reason(
    ['It reached the cost limit for one run', '已达到单次运行的费用上限'],
    [
      'Check that the agent was not looping, then raise the limit.',
      '请确认智能体没有陷入循环，再提高上限。',
    ],
  ),
  'task-daily-cost-limit': reason(
    ["The task reached today's cost limit", '该任务已达到今日费用上限'],
    ['It runs again tomorrow, or once you raise the limit.', '明天或提高上限后会再次运行。'],
  ),
  'task-monthly-cost-limit': reason(
    ["The task reached this month's cost limit", '该任务已达到本月费用上限'],
    ['It runs again next month, or once you raise the limit.', '下个月或提高上限后会再次运行。'],
  ),
  'daily-cost-limit': reason(
    ["All tasks together reached today's cost limit", '所有任务合计已达到今日费用上限'],
    [
      'They run again tomorrow, or once you raise the limit in Settings.',
      '明天或在设置中提高上限后会再次运行。',
    ],
  ),
  'monthly-cost-limit': reason(
    ["All tasks together reached this month's cost limit", '所有任务合计已达到本月费用上限'],
    [
      'They run again next month, or once you raise the limit in Settings.',
      '下个月或在设置中提高上限后会再次运行。',
    ],
  ),
  'no-price': reason(
    ['A cost limit cannot count a model that has no price', '模型没有价格，费用上限无法统计'],
    [
      'Give the model a price in Settings, 0 if it is free. Until then, runs under a cost limit are stopped when they use it.',
      '请在设置中为该模型填写价格，免费则填 0。在此之前，受费用上限约束的运行用到它时会被停止。',
    ],
  ),
  overlap: reason(
    ['The previous run had not ended', '上一次运行尚未结束'],
    ['Space the runs out, or let the task queue one.', '请拉开运行间隔，或允许任务排队一次。'],
  ),
  'skipped-by-user': reason(
    ['You skipped it', '你跳过了这一次'],
    ['Use Run now if you want it after all.', '如仍需要，请点“立即运行”。'],
  ),
  rescheduled: reason(
    ['The task was moved while this run waited', '等待期间任务已改期'],
    ['It runs at its new time instead.', '它会改在新的时间运行。'],
  ),
  'task-ended': reason(
    ['The task ended while this run waited', '等待期间任务已结束'],
    [
      'Another run found that what the task watched for has happened.',
      '另一次运行发现任务所等的事已经发生。',
    ],
  ),
  'earlier-step-failed': reason(
    ['An earlier step failed', '前面的步骤失败了'],
    [
      'Mend that step and retry it. The steps after it then follow.',
      '请修正该步骤并重试，后续步骤会随之运行。',
    ],
  ),
  'check-says-done': reason(
    ['The check found that it has happened', '检查发现所等的事已发生'],
    ['No tokens were spent.', '未消耗 token。'],
  ),
  'nothing-to-do': reason(
    ['The check found nothing to do', '检查结果为无事可做'],
    ['No tokens were spent, and nothing is needed from you.', '未消耗 token，无需处理。'],
  ),
  'check-failed': reason(
    ['The check command failed', '检查命令失败'],
    ['Read its output, and mend the command.', '请查看输出并修正命令。'],
  ),
  'fetch-failed': reason(
    ['The starting point could not be fetched', '无法获取起点'],
    [
      'Check that git fetch works in the repository without asking for anything.',
      '请确认在该仓库中执行 git fetch 无需任何输入即可成功。',
    ],
  ),
  'setup-failed': reason(
    ['The set-up command failed', '准备命令失败'],
    ['Read its output, and mend the command.', '请查看输出并修正命令。'],
  ),
  'worktrees-full': reason(
    ['Worktrees have used up their disk space', '工作树的磁盘配额已用完'],
    [
      'Decide on the reviews that wait, or raise the limit in Settings.',
      '请处理待审阅的改动，或在设置中提高上限。',
    ],
  ),
  'verify-failed': reason(
    ['The work did not pass its verify command', '工作未通过验证命令'],
    ['Read the output, then continue or retry.', '请查看输出，然后继续或重试。'],
  ),
  'verify-unavailable': reason(
    ["The verify command cannot run in DSH's sandbox", '无法在 DSH 的沙箱中运行验证命令'],
    [
      'It never runs outside it. Install the bridge in Settings or with "belfry bridge install"; "belfry doctor" tries the sandbox.',
      '它绝不会在沙箱之外运行。请在设置中或用“belfry bridge install”安装桥接插件；“belfry doctor”可检测沙箱。',
    ],
  ),
  'internal-error': reason(
    ['Belfry failed', 'Belfry 内部出错'],
    [
      'Retry. If it happens again, report it with belfry.log.',
      '请重试。若再次出现，请附上 belfry.log 反馈。',
    ],
  ),
};
