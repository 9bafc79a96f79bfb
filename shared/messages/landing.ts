import type { Landing } from '../landing';
import { text, type Text } from '../text';

/** How far the changes have come, in a few words. */
export function landingLabel({ goal, state, branch, pushed, url, opened }: Landing): Text {
  const isBranch = goal === 'branch';
  if (state === 'working') {
    if (isBranch) return text('Making a branch', '正在创建分支');
    return pushed && opened
      ? text('Updating the pull request', '正在更新拉取请求')
      : text('Opening a pull request', '正在创建拉取请求');
  }
  if (state !== 'done') {
    if (isBranch) return text('The branch lacks these changes', '改动未能写入分支');
    return opened
      ? text('The pull request was not updated', '拉取请求未能更新')
      : text('No pull request was opened', '未能创建拉取请求');
  }
  if (!pushed) return text(`The changes are on the branch ${branch}`, `改动已在分支 ${branch} 上`);
  if (opened) return text('The pull request is open', '拉取请求已创建');
  return url
    ? text('Pushed. Confirm the pull request in your browser', '已推送，请在浏览器中确认拉取请求')
    : text(
        `Pushed to ${pushed.remote} as ${branch}. That server offers no pull request`,
        `已推送到 ${pushed.remote} 的 ${branch} 分支，该服务器未提供拉取请求`,
      );
}

export const WILL_RETRY = text('Belfry will try again.', 'Belfry 稍后会重试。');

/** A form's link carries the whole answer, which is too long for a message. */
function withoutText(link: string): string {
  const url = new URL(link);
  for (const field of ['body', 'merge_request[description]']) url.searchParams.delete(field);
  return url.href;
}

/** What there is to say beside the label: why it failed, and the link. */
export function landingDetail({ state, problem, url }: Landing): Text {
  const link = url && withoutText(url);
  const lines = (language: keyof Text): string =>
    [problem?.[language], state === 'retrying' && WILL_RETRY[language], link]
      .filter(Boolean)
      .join('\n');
  return text(lines('en'), lines('zh'));
}
