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
    'Your HTTPS proxy or SSH forward. Links lead there, and a browser stays logged in there, so use it only from other devices.',
    '你的 HTTPS 代理或 SSH 转发地址。链接会指向该地址，浏览器在该地址上会保持登录，因此请只在其他设备上使用。',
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
