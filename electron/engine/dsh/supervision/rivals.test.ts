import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { hasHostArguments, mayBeHost } from './command-line';
import { processTable } from './processes';
import { findHosts, findRival } from './rivals';

const WHEEL = '/venv/deepseek_harness_runtime/runtime/deepseek-harness-sdk-runtime';
const WINDOWS_WHEEL = String.raw`"C:\Li Lei\runtime\deepseek-harness-sdk-runtime-win-x64.exe"`;

test.each([
  'node /usr/local/bin/dsh web',
  'node /home/li/.npm/_npx/9f/node_modules/.bin/dsh web --port 0',
  'node /opt/node_modules/@deepseek-ai/dsh/lib/bin.js --profile web --no-open',
  'node /usr/local/bin/dsh --patch my.yml --profile=work',
  'node --import tsx /src/deepseek-harness/apps/cli/src/bin.ts web',
  'node --import tsx apps/cli/src/bin.ts web',
  'node lib/bin.js --profile web',
  'dsh web',
  'dsh',
  `${WHEEL}-linux-x64 web`,
  `${WHEEL}-linux-arm64 --profile web --port 0`,
  './deepseek-harness-sdk-runtime-macos-arm64 --patch my.yml --profile work',
  `${WINDOWS_WHEEL} "web"`,
  '/venv/bin/python3 /venv/bin/dsh web',
  'dsh.exe web',
  String.raw`C:\Python\python.exe C:\Python\Scripts\dsh-script.py web`,
  'node /venv/deepseek_harness_runtime/runtime/node/runtime-bootstrap.mjs web',
  'node /home/dsh users/bin/dsh web',
  String.raw`"node"   "C:\Users\Li Lei\AppData\Roaming\npm\\node_modules\@deepseek-ai\dsh\lib\bin.js" web`,
  '/Applications/DeepSeek Harness.app/Contents/MacOS/DeepSeek Harness',
  String.raw`"C:\Programs\DeepSeek Harness\DeepSeek Harness.exe" `,
  String.raw`"C:\Programs\DeepSeek Harness\DeepSeek Harness.exe" --expose-internals C:\app.asar\dsh\node_modules\@deepseek-ai\dsh-desktop-host\lib\index.js C:\p`,
])('may be a host: %s', (commandLine) => {
  expect(mayBeHost(commandLine)).toBe(true);
});

test.each([
  'node /usr/local/bin/dsh --profile headless fix the web page',
  'node /usr/local/bin/dsh plugin --profile web add x',
  'node /usr/local/bin/dsh web --help',
  'node /usr/local/bin/dsh --profile web --dump-config',
  'node /usr/local/bin/dsh --version',
  'node /opt/deploy/bin.js --profile production',
  'tmux new -d dsh web',
  'vim /home/li/notes/dsh',
  'code /home/li/DeepSeek Harness',
  'grep -r dsh web',
  `${WHEEL}-linux-x64`,
  `${WHEEL}-linux-x64 headless fix the web page`,
  `${WHEEL}-linux-x64 --profile sdk`,
  `${WHEEL}-linux-x64 -- bash -c aws --profile web`,
  `${WHEEL}-linux-x64-rg web`,
  `${WHEEL}-macos-arm64-spawn-helper web`,
  String.raw`${WINDOWS_WHEEL} C:\snapshot\runner.js --mode read-only -- aws --profile web`,
])('is no host: %s', (commandLine) => {
  expect(mayBeHost(commandLine)).toBe(false);
});

test("a first argument starts a host if it names one of the folder's profiles", () => {
  expect(mayBeHost('dsh work', ['work'])).toBe(true);
  expect(mayBeHost('cp /usr/bin/dsh backup', ['work'])).toBe(false);
  expect(mayBeHost('dsh tui', ['tui'])).toBe(false);
});

test.each([
  ['/opt/my tools/agent web --port 0', true],
  ['agent --profile=web', true],
  ['agent work', true],
  ['agent headless fix the web page', false],
  ['agent -- npm run web', false],
  ['agent', false],
])('under another name, %s would be a host: %s', (commandLine, expected) => {
  expect(hasHostArguments(commandLine, ['work'])).toBe(expected);
});

describe('on macOS', () => {
  const ps = (environment: string) =>
    processTable('darwin', async (_, args) =>
      args.includes('-Eww')
        ? `node /opt/bin/dsh web ${environment}\n`
        : [
            '  400     1 Ss   Sat Jan  2 09:00:00 2027     npm exec @deepseek-ai/dsh',
            '  401   400 S    Sat Jan  2 09:00:01 2027     sh -c dsh',
            '  402   401 S    Sat Jan  2 09:00:01 2027     node /opt/bin/dsh web',
            '  500     1 Z    Sat Jan  2 08:00:00 2027     node /opt/bin/dsh web',
          ].join('\n'),
    );
  const home = resolve('/Users/li/My DSH');

  test.each([
    ['the same folder', `HOME=/Users/li DSH_HOME=${home} TERM=xterm`],
    ['the same folder, spelt otherwise', 'HOME=/Users/li DSH_HOME=~/My DSH/'],
    ['a relative folder', 'HOME=/Users/li DSH_HOME=data'],
    ['a hidden environment', ''],
  ])('a host with %s is a rival', async (_, environment) => {
    expect(await findRival(ps(environment), home, null)).toMatchObject({
      pid: 402,
      birth: 'Sat Jan  2 09:00:01 2027',
    });
  });

  test('a host on another folder is none', async () => {
    expect(await findRival(ps('HOME=/Users/li'), home, null)).toBeNull();
  });

  test("nor is Belfry's own, under its wrapper", async () => {
    expect(await findRival(ps(''), home, 400)).toBeNull();
  });
});

test('on Windows any other host is a rival', async () => {
  const CommandLine = String.raw`node C:\npm\node_modules\@deepseek-ai\dsh\lib\bin.js web`;
  const rows = [{ ProcessId: 88, ParentProcessId: 4, CommandLine, Birth: '134' }];
  const table = processTable('win32', async () => JSON.stringify(rows));
  expect(await findRival(table, 'C:\\elsewhere', null)).toMatchObject({ pid: 88 });
  expect(await findRival(table, 'C:\\elsewhere', 88)).toBeNull();
});

describe('hosts that their command line does not give away', () => {
  const home = mkdtempSync(join(tmpdir(), 'belfry-rivals-'));
  afterAll(() => rmSync(home, { recursive: true }));
  const began = new Date('2027-01-02T09:00:00Z');
  const pidsOf = async (platform: NodeJS.Platform, lines: string[], program = '') => {
    const table = processTable(platform, async (file, args) => {
      if (file.endsWith('lsof')) return `p1\nftxt\nn${program}\nftxt\nn/usr/lib/dyld\n`;
      if (args.includes('-Eww')) return '';
      if (args.join().includes('Get-Process')) return `${program}\r\n`;
      const rows = lines.map((line) => /(\d+) (\d+) (.*)/.exec(line)!);
      if (platform === 'darwin')
        return rows
          .map((row) => `${row[1]} ${row[2]} S Sat Jan  2 09:00:00 2027 ${row[3]}`)
          .join('\n');
      return JSON.stringify(
        rows.map((row) => ({
          ProcessId: Number(row[1]),
          ParentProcessId: Number(row[2]),
          CommandLine: row[3],
          Birth: '134433540000000000',
        })),
      );
    });
    return (await findHosts(table, home)).map(({ pid }) => pid);
  };

  describe.each(['darwin', 'win32'] as const)('on %s', (platform) => {
    test('an announced one counts, unless its pid has passed to a later process', async () => {
      const file = join(home, 'belfry', 'hosts', '70.json');
      mkdirSync(join(file, '..'), { recursive: true });
      writeFileSync(file, '');
      utimesSync(file, began, new Date(began.getTime() + 3000));
      expect(await pidsOf(platform, ['70 1 anything', '7 1 anything'])).toEqual([70]);
      utimesSync(file, began, new Date(began.getTime() - 60_000));
      expect(await pidsOf(platform, ['70 1 anything'])).toEqual([]);
    });

    test('a renamed executable is known by its content', async () => {
      const [dsh, other] = [join(home, 'agent'), join(home, 'other')];
      writeFileSync(dsh, `${'x'.repeat(1024 * 1024 - 5)}@deepseek-ai/dsh/lib/bin.js`);
      writeFileSync(other, 'another program');
      expect(await pidsOf(platform, ['80 1 agent web', '81 80 agent -- ls'], dsh)).toEqual([80]);
      expect(await pidsOf(platform, ['82 1 other web'], other)).toEqual([]);
    });

    test('a host and its wrappers count once', async () => {
      const lines = ['90 1 dsh.exe web', '91 90 python /bin/dsh web', `92 91 ${WINDOWS_WHEEL} web`];
      expect(await pidsOf(platform, [...lines, '93 1 dsh web'])).toEqual([92, 93]);
    });
  });
});

test('a host that hides its variables may be a rival, unless it has just ended', async () => {
  const host = { pid: 7, parentPid: 1, birth: '', startedAt: 0, commandLine: 'dsh web' };
  const rivalIn = (...lists: (typeof host)[][]) => {
    const list = async () => lists.shift()!;
    const table = { ...processTable('linux'), list, variables: async () => null };
    return findRival(table, resolve('no such folder'), null);
  };
  expect(await rivalIn([host], [host])).toMatchObject({ pid: 7 });
  expect(await rivalIn([host], [])).toBeNull();
});
