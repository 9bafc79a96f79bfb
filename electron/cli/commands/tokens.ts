import type { Token } from '../../../shared/commands/tokens';
import { tokenMessages } from '../../../shared/messages/tokens';
import { call } from '../connection';
import { say, words } from '../language';
import { command, option, show } from '../program';
import { table } from '../table';
import { localTime } from '../views/time';

export function addTokenCommands(): void {
  const tokens = command({
    usage: 'token',
    about: ['print, list or revoke tokens for the HTTP API', '生成、列出或撤销 HTTP API 的令牌'],
    examples: ['token', 'token --name ci', 'token list', 'token revoke ci'],
  });

  command(
    {
      usage: 'create',
      about: ['print a token', '生成并显示令牌'],
      options: [option('--name <name>', 'who or what it is for', '令牌的用途')],
      isDefault: true,
    },
    tokens,
  ).action(async ({ name }: { name?: string }) =>
    show((await call('tokens.create', { name })).token, String),
  );

  command(
    {
      usage: 'list',
      about: [
        'list the valid ones, and browsers that are logged in',
        '列出有效的令牌和已登录的浏览器',
      ],
    },
    tokens,
  ).action(async () => show(await call('tokens.list', {}), tokenTable));

  command(
    {
      usage: 'revoke <tokens...>',
      about: ['end them, by id or name, or "all"', '按 ID 或名称撤销；all 表示全部'],
    },
    tokens,
  ).action(async (given: string[]) => {
    const valid = await call('tokens.list', {});
    const ids = given.flatMap((typed) => {
      const named = valid.filter(({ name }) => name === typed);
      const meant = named.length === 0 && typed === 'all' ? valid : named;
      return meant.length > 0 || typed === 'all' ? meant.map(({ id }) => id) : typed;
    });
    await show(await call('tokens.revoke', { ids }), () => words('Revoked.', '已撤销。'));
  });
}

async function tokenTable(tokens: Token[]): Promise<string> {
  if (tokens.length === 0) return say(tokenMessages.none);
  return table(
    words('ID,KIND,MADE,LAST USED,NAME', 'ID,类型,创建时间,上次使用,名称'),
    tokens.map(({ id, kind, createdAt, lastUsedAt, name }) => [
      id,
      kind === 'api' ? 'API' : words('browser', '浏览器'),
      localTime(createdAt),
      localTime(lastUsedAt),
      name ?? say(tokenMessages.unnamed),
    ]),
  );
}
