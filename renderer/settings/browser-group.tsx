import type { ReactNode } from 'react';
import { text } from '../../shared/text';
import { copy } from '../run/actions';
import { call } from '../state/bridge';
import { inBrowser } from '../state/store';
import { useText } from '../state/use-text';
import { ActionButton } from '../ui/action-button';
import { Group, Line } from './parts';
import { TextSetting } from './setting-fields';

const words = {
  title: text('In a browser', '在浏览器中使用'),
  address: text('Address', '访问地址'),
  addressHint: text(
    'Where other devices reach Belfry, through your HTTPS proxy or SSH forward. Do not open it on this computer: a browser keeps its login there, in a file that a run could read.',
    '其他设备经你的 HTTPS 代理或 SSH 转发访问 Belfry 的地址。请勿在本机打开：浏览器会把该地址的登录信息存入文件，运行中的任务可能读到。',
  ),
  link: text('Login link', '登录链接'),
  linkHint: text(
    'It logs one browser in, within ten minutes. Whoever opens it controls Belfry.',
    '可在十分钟内让一个浏览器登录。打开它的人即可控制 Belfry。',
  ),
  copy: text('Copy a link', '复制链接'),
  thisBrowser: text('This browser', '此浏览器'),
  logOut: text('Log out', '退出登录'),
};

const copyLink = async (): Promise<void> => copy((await call('web.link', {})).url);
const logOut = async (): Promise<void> => (await import('../web/login')).logOut();

export function BrowserGroup(): ReactNode {
  const t = useText();
  return (
    <Group title={words.title}>
      <TextSetting
        name="webUrl"
        label={words.address}
        about={words.addressHint}
        placeholder="https://belfry.example.com"
      />
      <Line label={t(words.link)} about={t(words.linkHint)}>
        <ActionButton action={copyLink}>{t(words.copy)}</ActionButton>
      </Line>
      {inBrowser && (
        <Line label={t(words.thisBrowser)}>
          <ActionButton action={logOut}>{t(words.logOut)}</ActionButton>
        </Line>
      )}
    </Group>
  );
}
