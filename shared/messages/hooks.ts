import type { DeliveryOutcome } from '../commands/hooks';
import { LIMITS } from '../limits';
import { text, type Text } from '../text';

export const hookWords = {
  address: text('Address', '地址'),
  token: text('Token', '令牌'),
  events: text('Events', '事件'),
  allEvents: text('All', '全部'),
  lastDelivery: text('Last delivery', '上次投递'),
  shownOnce: text(
    'It was shown when it was made, and only its hash is kept. Renew it to get a new one.',
    '令牌只在生成时显示，Belfry 只保存它的哈希。如需新令牌，请更换。',
  ),
  usage: text(
    'POST anything with "Authorization: Bearer TOKEN", and the task runs with it as input.',
    '带上“Authorization: Bearer TOKEN”发送任意 POST 请求，任务就会以请求正文为输入运行。',
  ),
  asSecret: text(
    "On GitHub or Gitea, give the token as the webhook's secret. They need a tunnel or a proxy to reach this address.",
    '在 GitHub 或 Gitea 上，请把令牌填为 Webhook 的密钥。它们需要通过隧道或代理才能访问此地址。',
  ),
  removed: text('The hook is removed.', '钩子已移除。'),
  restoredTitle: (name: string): Text =>
    text(`The hook of "${name}" cannot check signatures`, `“${name}”的钩子无法校验签名`),
  restored: text(
    'Its token was renewed after the backup that you restored. The newer one still works as a bearer token. If GitHub or Gitea signs with it, renew it again and give them the new one.',
    '它的令牌在所恢复的备份之后更换过。较新的令牌仍可作为 Bearer 令牌使用。如果 GitHub 或 Gitea 用它签名，请再次更换令牌，并把新令牌填给它们。',
  ),
  refusedTitle: (name: string): Text =>
    text(`The hook of "${name}" refused a delivery`, `“${name}”的钩子拒绝了一次投递`),
};

export const deliveryOutcomes: Record<DeliveryOutcome, Text> = {
  started: text('Started a run', '已启动运行'),
  merged: text('Joined the run that waits', '已并入等待中的运行'),
  repeated: text('A repeat, so dropped', '重复投递，已丢弃'),
  filtered: text('Not one of the chosen events', '不在所选事件之列'),
  ping: text('A ping', '连通性测试'),
};

export const hookProblems = {
  notAnEvent: text(
    'Name an event, such as push, issues.opened or workflow_run.failure.',
    '请填写事件名称，例如 push、issues.opened 或 workflow_run.failure。',
  ),
  none: text('This task has no hook.', '该任务没有钩子。'),
  noAddress: text(
    "Belfry's API is not listening, so a hook has no address.",
    'Belfry 的 API 未在监听，钩子没有可用的地址。',
  ),
  notAdmitted: text(
    'No hook has this address and token. Send "Authorization: Bearer TOKEN", or sign the body with the token.',
    '没有与此地址和令牌对应的钩子。请发送“Authorization: Bearer TOKEN”，或用令牌为请求正文签名。',
  ),
  unsigned: text(
    'This hook takes only "Authorization: Bearer TOKEN". To check a signature Belfry must keep the token itself, which needs a keychain or BELFRY_SECRET_KEY. With one of those, renew the token.',
    '此钩子只接受“Authorization: Bearer TOKEN”。校验签名需要保存令牌本身，这需要系统钥匙串或 BELFRY_SECRET_KEY。具备其一后，请更换令牌。',
  ),
  locked: text(
    "Belfry's secrets are locked, so it cannot check a signature. Unlock the keychain, or start Belfry with its key.",
    'Belfry 的机密已锁定，无法校验签名。请解锁系统钥匙串，或使用原密钥启动 Belfry。',
  ),
  tooLong: text(
    `The body is longer than ${LIMITS.inputLength} characters, which is the most that a run takes as input.`,
    `请求正文超过了 ${LIMITS.inputLength} 个字符，即一次运行可接受的输入上限。`,
  ),
  tooFast: text(
    `A hook takes ${LIMITS.hookRequestsPerMinute} requests a minute. This one was not stored; send it again later.`,
    `每个钩子每分钟最多接受 ${LIMITS.hookRequestsPerMinute} 个请求。本次请求未保存，请稍后重新发送。`,
  ),
};
