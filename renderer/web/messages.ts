import { text } from '../../shared/text';

export const words = {
  unreachable: text(
    'Belfry cannot be reached. Check that it is running, and your connection to it.',
    '无法连接 Belfry。请确认它正在运行，并检查网络连接。',
  ),
  lost: text('No connection to Belfry.', '与 Belfry 的连接已断开。'),
  retrying: text(
    'What you see may be out of date. Trying again…',
    '显示的内容可能已过时，正在重试…',
  ),
  loggedOut: text('This browser is not logged in', '此浏览器尚未登录'),
  howToLogIn: text(
    'Get a login link where Belfry runs: in the app, under Settings → General → Copy a link, or with the command "belfry web". Paste it here, and the page that you came for opens.',
    '请在 Belfry 所在的机器上获取登录链接：在应用中选择“设置 → 通用 → 复制链接”，或运行命令“belfry web”。粘贴到这里后，即可打开你要看的页面。',
  ),
  link: text('Login link', '登录链接'),
  notALink: text('This is not a link from "belfry web".', '这不是“belfry web”给出的链接。'),
  logIn: text('Log in', '登录'),
  desktopOnly: text('Only the desktop app can do this.', '只有桌面应用可以执行此操作。'),
  folder: text('Choose a folder', '选择文件夹'),
  folderPath: text('Its path, on the machine where Belfry runs', 'Belfry 所在机器上的路径'),
  choose: text('Choose', '选择'),
};
