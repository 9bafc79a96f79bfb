import type { Finding } from '../../../../shared/commands/host';
import { Refusal } from '../../../../shared/refusal';
import { DAY } from '../../../../shared/time';
import { usersDshHome } from '../../dsh/home';
import { toolsState, type ToolSources } from '../../dsh/integrations/tools';
import { whyNotStart } from '../../dsh/link/candidates';
import { LOGIN_WARNING } from '../../dsh/link/logins';
import { linkNotices } from '../../dsh/link/messages';
import { startProblems } from '../../dsh/supervision/messages';
import { processTable } from '../../dsh/supervision/processes';
import { readRecord } from '../../dsh/supervision/record';
import { findRival } from '../../dsh/supervision/rivals';
import { userSetup } from '../../dsh/supervision/user-setup';
import type { HostLink } from '../../dsh/link';
import type { Stores } from '../../store/stores';
import { bridgeFinding, sandboxFinding } from './bridge-findings';
import { error, ok, warning } from './findings';
import { hostStates, hostWords, integrationWords } from './messages';

export type HostParts = ToolSources & Pick<Stores, 'settings'> & { link: HostLink };

const LATEST_RUNS = 20;

export async function hostFindings(parts: HostParts, now: number): Promise<Finding[]> {
  const { link } = parts;
  await link.require().catch(() => null);
  const { state, origin, dialect, startedByBelfry, loginExpiresAt, problem } = link.status;
  if (state === 'unreachable') return [await absentHost(parts)];
  if (state === 'connecting' || state === 'starting') return [warning('host', hostStates[state])];
  if (state !== 'connected') return [error('host', hostStates[state], problem)];

  const findings = [ok('host', hostWords.connected(`${origin}`, `${dialect}`, startedByBelfry))];
  if (loginExpiresAt !== null) {
    const left = Date.parse(loginExpiresAt) - now;
    const days = Math.ceil(left / DAY);
    findings.push(
      left > LOGIN_WARNING
        ? ok('login', hostWords.loginLasts(days))
        : warning('login', linkNotices.loginEnding, linkNotices.renewLogin(days)),
    );
  }
  return startedByBelfry ? findings : [...findings, ...(await nextTimeItIsDown(parts))];
}

/** No host answers, which is no fault if Belfry can start one when a task is due. */
async function absentHost(parts: HostParts): Promise<Finding> {
  const failed = error('host', hostStates.unreachable, parts.link.status.problem);
  try {
    if (whyNotStart(parts)) return failed;
    const setup = await userSetup(parts);
    const own = readRecord(parts.ledger)?.pid ?? null;
    const rival = await findRival(processTable(process.platform), setup.dshHome, own);
    if (rival) return { ...failed, advice: startProblems.rival(rival.pid) };
    if (own !== null || parts.settings.current.startHost !== 'yes') return failed;
    setup.launcher();
    return ok('host', hostWords.startsOnDemand);
  } catch (cause) {
    const advice = cause instanceof Refusal ? cause.problem.message : startProblems.unsure;
    return { ...failed, advice };
  }
}

async function nextTimeItIsDown(parts: HostParts): Promise<Finding[]> {
  if (whyNotStart(parts)) return [];
  if (parts.settings.current.startHost !== 'yes') {
    return [ok('start-host', hostWords.neverStarts, hostWords.allowStart)];
  }
  try {
    (await userSetup(parts)).launcher();
    return [ok('start-host', hostWords.canStart)];
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    return [warning('start-host', hostWords.cannotStart, cause.problem.message)];
  }
}

export async function integrationFindings(parts: HostParts): Promise<Finding[]> {
  const { host } = parts.link;
  const latestRuns = parts.ledger.runs.page({ states: ['done'], limit: LATEST_RUNS }).items;
  try {
    return [
      await bridgeFinding(host, usersDshHome(parts)),
      ...(host ? [await sandboxFinding(host, latestRuns)] : []),
      toolsFinding(parts),
    ];
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    return [warning('integrations', cause.problem.message)];
  }
}

function toolsFinding(parts: HostParts): Finding {
  const state = toolsState(parts);
  if (state === 'absent') return ok('tools', integrationWords.noTools);
  return state === 'current'
    ? ok('tools', integrationWords.tools)
    : warning('tools', integrationWords.toolsStale, integrationWords.addAgain);
}
