import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { openStores } from '../../store/stores';
import { refreshTools, setTools, toolsState } from './tools';

const USERS = `# My patches
- id: agent # the main one
  config:
    chat: 123456789012345678901
    mode: 0755
    unset:
    args: ['-y', "server"]

# 搜索
- insert:
    - id: mcp-web
      config:
        key: !!js '\`Bearer \${process.env.KEY}\`'
        note: |
          two
          lines
`;

const listenAt = ({ home }: { home: string }, port: number) =>
  writeFileSync(join(home, 'api-url'), `http://127.0.0.1:${port}\n`);

function setUp(content?: string) {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-tools-'));
  const stores = openStores(join(folder, 'belfry'));
  onTestFinished(() => {
    stores.close();
    rmSync(folder, { recursive: true });
  });
  const file = join(folder, 'cordis.patch.yml');
  if (content !== undefined) writeFileSync(file, content);
  listenAt(stores, 4100);
  const sources = { ...stores, env: { DSH_HOME: folder } };
  return { sources, folder, file, read: () => readFileSync(file, 'utf8') };
}

test.each(
  Object.entries({
    entries: USERS,
    'Windows line ends': USERS.replaceAll('\n', '\r\n'),
    'a closing comment': `${USERS}\n# - id: later\n`,
    'a commented empty list': '# Nothing yet\n[]\n',
  }),
)('adding twice and removing leaves a file with %s as it was', async (_, content) => {
  const { sources, read } = setUp(content);
  await setTools(sources, true);
  await setTools(sources, true);

  const patches = parse(read(), { logLevel: 'error' });
  expect(patches.slice(0, -1)).toEqual(parse(content, { logLevel: 'error' }));
  expect(patches.at(-1).insert[0].config).toMatchObject({
    url: 'http://127.0.0.1:4100/mcp',
    headers: { Authorization: expect.stringMatching(/^Bearer [\w-]{43}$/) },
    reconnect: { maxAttempts: 1e9 },
  });
  expect(toolsState(sources)).toBe('current');

  await setTools(sources, false);
  expect(read()).toBe(content);
});

test('a file that Belfry made goes with the entry', async () => {
  const { sources, file } = setUp();
  await setTools(sources, true);
  await setTools(sources, false);
  expect(existsSync(file)).toBe(false);
});

test('keeps what the user has since written around the entry', async () => {
  const { sources, file, read } = setUp();
  await setTools(sources, true);
  writeFileSync(file, `# Mine\n${read()}    - id: beside\n# Below\n- id: after\n`);
  await setTools(sources, false);
  expect(read()).toBe('# Mine\n- insert:\n    - id: beside\n# Below\n- id: after\n');
});

test.each([
  ['- id: a\n- id: [b\n', 'not a YAML list'],
  ['id: a\n', 'not a YAML list'],
  ['- insert:\n    - id: mine\n      config: {serverName: belfry}\n', 'already has an MCP server'],
])('leaves %j alone', async (content, problem) => {
  const { sources, read } = setUp(content);
  await expect(setTools(sources, true)).rejects.toThrow(problem);
  expect(read()).toBe(content);
});

test('leaves alone a file in another encoding, whose comments it would garble', async () => {
  const { sources, file } = setUp();
  writeFileSync(file, Buffer.from('# \xcb\xd1\xcb\xf7\n[]\n', 'latin1'));
  await expect(setTools(sources, true)).rejects.toThrow('not saved as UTF-8');
});

test('refuses a server name that a profile has taken', async () => {
  const { sources, folder } = setUp();
  const profile = join(folder, 'profiles', 'web');
  mkdirSync(profile, { recursive: true });
  writeFileSync(join(profile, 'package.json'), '{}');
  writeFileSync(join(profile, 'cordis.patch.yml'), '- config:\n    serverName: "belfry"\n');
  await expect(setTools(sources, true)).rejects.toThrow(profile);
});

test("a new port rewrites Belfry's own entry, and no other", async () => {
  const { sources, file, read } = setUp();
  await refreshTools(sources);
  expect(existsSync(file)).toBe(false);

  await setTools(sources, true);
  listenAt(sources, 4200);
  await refreshTools(sources);
  expect(read()).toContain(':4200/mcp');

  sources.tokens.noteDshs('of-another-belfry');
  listenAt(sources, 4300);
  await refreshTools(sources);
  expect(read()).toContain(':4200/mcp');
});

test("an entry at Belfry's address whose token it does not know gets a new one", async () => {
  const { sources, read } = setUp();
  await setTools(sources, true);
  const token = () => /Bearer (\S+)/.exec(read())![1];
  const old = token();
  sources.tokens.noteDshs('forgotten');
  await refreshTools(sources);
  expect([old, token()].map((each) => sources.tokens.isDshs(each))).toEqual([false, true]);
});
