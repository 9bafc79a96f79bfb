/** The name under which DSH runs, as the program or as a runtime's script. */
const DSH_NAMES = [
  // npm's launcher, and the wheel's wrapper.
  /(?:^|[\\/])dsh(?:\.[cm]?js|\.exe|-script\.pyw?)?/,
  /[\\/ ](?:dsh|apps[\\/]cli)[\\/](?:lib|src)[\\/]bin\.[jt]s/,
  // The wheel's single executable, and the script that it is made from.
  /(?:^|[\\/])deepseek-harness-sdk-runtime-[a-z]+-[a-z\d]+(?:\.exe)?/,
  /[\\/]runtime[\\/]node[\\/]runtime-bootstrap\.mjs/,
];
const ARGUMENTS = new RegExp(
  `(?:${DSH_NAMES.map(({ source }) => source).join('|')})(?= (.*))`,
  'gs',
);
const DESKTOP =
  /dsh-desktop-host[\\/]lib[\\/]index\.js|\/MacOS\/DeepSeek Harness$|\\DeepSeek Harness\.exe$/;
/** npm's launcher, run from inside its package. Its name proves little, so only `web` counts. */
const BARE_SCRIPT = /\bbin\.[jt]s ((?:--profile[ =])?web(?: .*|$))/s;
const PROFILE = /--profile[ =]([\w.-]+)/;
const WITHOUT_HOST = ['headless', 'acp', 'sdk', 'tui', 'plugin'];
const PRINTS_AND_EXITS = /(?:^| )(?:-h|--help|--dump-[\w-]+)(?: |$)/;

const plain = (commandLine: string): string =>
  commandLine.replaceAll('"', '').replace(/ +/g, ' ').trim();

/**
 * Whether a command line may be a DSH web host. `profiles` are those of the DSH folder, any of
 * which can be named as the first argument. A profile that is not known may be a host.
 */
export function mayBeHost(commandLine: string, profiles: string[] = []): boolean {
  const line = plain(commandLine);
  if (DESKTOP.test(line) || line === 'dsh') return true;
  return [...line.matchAll(ARGUMENTS), BARE_SCRIPT.exec(line)].some((match) =>
    startsHost(match?.[1] ?? '', profiles),
  );
}

/** Whether it would be a host if its program, under whatever name, were DSH. */
export function hasHostArguments(commandLine: string, profiles: string[]): boolean {
  const names = ['web', ...WITHOUT_HOST, ...profiles];
  // The program's path may hold spaces.
  const [, ...words] = plain(commandLine).split(' ');
  const first = words.findIndex((word) => word.startsWith('-') || names.includes(word));
  return first >= 0 && startsHost(words.slice(first).join(' '), profiles);
}

function startsHost(args: string, profiles: string[]): boolean {
  // The executable also runs the agent's commands, which it is given after a `--`.
  const [own = ''] = args.split(/(?:^| )-- /);
  const [first = ''] = own.split(' ');
  const profile = first.startsWith('-')
    ? PROFILE.exec(own)?.[1]
    : ['web', ...profiles].find((name) => name === first);
  return profile !== undefined && !WITHOUT_HOST.includes(profile) && !PRINTS_AND_EXITS.test(own);
}
