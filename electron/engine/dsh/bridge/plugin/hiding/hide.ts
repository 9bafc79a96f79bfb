// Keeps secrets from a run's commands, and from DSH's file tools, which no sandbox confines.
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import type { SecretPlaces } from '../../contract';
import type { Agent, Dsh, Services, Session, ToolCall } from '../dsh';
import { harmlessly } from '../harmlessly';
import { withMounts } from './mounts';
import { Hidden, realPath } from './places';

type HiddenFrom = (agent: Agent | undefined, places?: SecretPlaces) => Hidden | undefined;

const LOOK_LASTS_MS = 1000;
const REASON = 'Belfry keeps this path from scheduled runs, as it may hold secrets.';
/** It shows the environment of DSH, and of any other program of the user's. */
const OF_A_PROCESS = /^\/proc\/\d+(\/|$)/;

const searchSchema = z.object({ path: z.optional(z.string()) });
const foundSchema = z.object({ matches: z.array(z.looseObject({ path: z.string() })) });

const isKept = (hidden: Hidden, path: string): boolean =>
  hidden.has(path) || OF_A_PROCESS.test(path);
/** With this code, DSH passes over a skill instead of failing to list the rest. */
const refusal = (): Error => Object.assign(new Error(REASON), { code: 'FS_NOT_FOUND' });

/** `placesFor` gives nothing for the user's own work. */
export function hideSecrets(
  dsh: Dsh,
  dshHome: string,
  placesFor: (session: Session) => SecretPlaces | undefined,
): void {
  // DSH opens a score of files to begin a turn, so turns that begin together share one look at the
  // disk. A tool's call gets a new one.
  const looks = new Map<string, Hidden>();
  const expiry = setTimeout(() => looks.clear(), LOOK_LASTS_MS).unref();
  const hiddenFrom: HiddenFrom = (agent, places = agent && placesFor(agent.session)) => {
    if (!places) return undefined;
    const workspace = agent?.session.header.cwd;
    const key = JSON.stringify([places, workspace]);
    if (looks.size === 0) expiry.refresh();
    if (!looks.has(key)) looks.set(key, new Hidden(places, dshHome, workspace));
    return looks.get(key);
  };
  dsh.inject(['sandbox'], (scope) => harmlessly(() => wrapSandbox(dsh, scope, hiddenFrom)));
  dsh.inject(['fs'], (scope) => harmlessly(() => wrapFiles(dsh, scope, hiddenFrom)));
  dsh.on(
    'tools/execute',
    (call, next) => {
      looks.clear();
      const hidden = call.name === 'grep' && hiddenFrom(call.agent);
      return hidden ? searchWithout(hidden, dsh, call, next) : next();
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
    const hidden = hiddenFrom(dsh.get('agents')?.get(policy.sessionId ?? ''), policy.belfryHides);
    if (!hidden) return confined;
    const mend = (it: { argv: string[] }) => ({ ...it, argv: withMounts(it.argv, hidden) });
    return 'argv' in confined ? mend(confined) : confined.then(mend);
  };
}

/** Every file that DSH opens for an agent is resolved here first: a tool's, a skill, AGENTS.md. */
function wrapFiles(dsh: Dsh, scope: Dsh, hiddenFrom: HiddenFrom): void {
  const fs = scope.get('fs');
  if (!fs) return;
  const resolveTarget = fs.resolve.bind(fs);
  fs.resolve = async (...request) => {
    const hidden = hiddenFrom(dsh.get('agents')?.currentInitiator());
    const target = await resolveTarget(...request);
    if (hidden && isKept(hidden, fs.processPath(target))) throw refusal();
    return target;
  };
}

/** `grep` starts ripgrep outside the sandbox, so what is hidden is taken out of its result. */
async function searchWithout(
  hidden: Hidden,
  dsh: Dsh,
  { agent, arguments: given, signal }: ToolCall,
  next: () => Promise<{ value?: unknown }>,
): Promise<object> {
  const moved = agent && (await dsh.get('workingDirectory')?.ensure(agent, signal));
  const cwd = moved ?? agent?.session.header.cwd ?? process.cwd();
  const typed = searchSchema.safeParse(given).data?.path ?? '.';
  // Not joined, as that would take `..` back over a link.
  const start = realPath(isAbsolute(typed) ? typed : cwd + sep + typed);
  if (start && isKept(hidden, start)) throw refusal();

  const result = await next();
  const found = foundSchema.safeParse(result.value).data;
  if (!found) return result;
  // A search follows no link below the place where it starts.
  const below = (path: string): string => relative(resolve(cwd, typed), resolve(cwd, path));
  const matches = found.matches.filter(
    ({ path }) => start && !isKept(hidden, join(start, below(path))),
  );
  return matches.length === found.matches.length ? result : { ...result, value: { matches } };
}
