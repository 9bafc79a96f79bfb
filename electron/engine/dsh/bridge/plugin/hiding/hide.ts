// Keeps secrets from a run's commands, and from DSH's file tools, which no sandbox confines.
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import type { SecretPlaces } from '../../contract';
import type { Agent, Dsh, Services, Session, ToolCall } from '../dsh';
import { harmlessly } from '../harmlessly';
import { withMounts } from './mounts';
import { Hidden, realPath } from './places';

type HiddenFrom = (agent: Agent | undefined) => Hidden | undefined;

const REASON = 'Belfry keeps this path from scheduled runs, as it may hold secrets.';
/** It shows the environment of DSH, and of any other program of the user's. */
const OF_A_PROCESS = /^\/proc\/\d+(\/|$)/;

const pathSchema = z.catch(z.optional(z.string()), undefined);
const pathsSchema = z.object({ path: pathSchema, file_path: pathSchema });
const foundSchema = z.object({ matches: z.array(z.looseObject({ path: z.string() })) });

/** `placesFor` gives nothing for the user's own work. */
export function hideSecrets(
  dsh: Dsh,
  dshHome: string,
  placesFor: (session: Session) => SecretPlaces | undefined,
): void {
  const hiddenFrom: HiddenFrom = (agent) => {
    const places = agent && placesFor(agent.session);
    return places && new Hidden(places, dshHome, agent.session.header.cwd);
  };
  dsh.inject(['sandbox'], (scope) => harmlessly(() => wrapSandbox(dsh, scope, hiddenFrom)));
  dsh.on(
    'tools/execute',
    (call, next) => {
      const { path, file_path: file } = pathsSchema.safeParse(call.arguments).data ?? {};
      const typed = file ?? path ?? (call.name === 'grep' ? '.' : undefined);
      const hidden = typed !== undefined && hiddenFrom(call.agent);
      return hidden ? keptFrom(hidden, dsh, call, typed, next) : next();
    },
    { prepend: true },
  );
}

/** DSH has no hook for this. Before 0.2, `confine` must answer at once. */
function wrapSandbox(dsh: Dsh, scope: Dsh, hiddenFrom: HiddenFrom): void {
  const sandbox = scope.get('sandbox');
  if (!sandbox) return;
  const confine = sandbox.confine.bind(sandbox);
  sandbox.confine = (argv, policy, ...rest): ReturnType<Services['sandbox']['confine']> => {
    const confined = confine(argv, policy, ...rest);
    const hidden = hiddenFrom(dsh.get('agents')?.get(policy.sessionId ?? ''));
    if (!hidden) return confined;
    const mend = (it: { argv: string[] }) => ({ ...it, argv: withMounts(it.argv, hidden) });
    return 'argv' in confined ? mend(confined) : confined.then(mend);
  };
}

/** Refuses a hidden path, and takes what is hidden out of a search of the folders above it. */
async function keptFrom(
  hidden: Hidden,
  dsh: Dsh,
  { agent, name, signal }: ToolCall,
  typed: string,
  next: () => Promise<{ value?: unknown }>,
): Promise<object> {
  const moved = agent && (await dsh.get('workingDirectory')?.ensure(agent, signal));
  const cwd = moved ?? agent?.session.header.cwd ?? process.cwd();
  const isKept = (path = ''): boolean => hidden.has(path) || OF_A_PROCESS.test(path);
  // After a link, `..` leads to one place for the system and to another on paper. DSH uses both.
  const onPaper = resolve(cwd, typed);
  const real = realPath(isAbsolute(typed) ? typed : cwd + sep + typed);
  const readings = [real, realPath(onPaper), realPath(resolve(realPath(cwd) ?? cwd, typed))];
  if (readings.some(isKept)) throw new Error(REASON);

  const result = await next();
  const found = name === 'grep' && foundSchema.safeParse(result.value).data;
  if (!found) return result;
  // A search follows no link below the place where it starts.
  const matches = found.matches.filter(
    ({ path }) => real && !isKept(join(real, relative(onPaper, resolve(cwd, path)))),
  );
  return matches.length === found.matches.length ? result : { ...result, value: { matches } };
}
