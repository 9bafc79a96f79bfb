import type { Finding } from '../../../../shared/commands/host';
import { Refusal } from '../../../../shared/refusal';
import { DAY } from '../../../../shared/time';
import { usersDshHome } from '../../dsh/home';
import { toolsState } from '../../dsh/integrations/tools';
import { whyNotStart } from '../../dsh/link/candidates';
import { LOGIN_WARNING } from '../../dsh/link/logins';
import { linkNotices } from '../../dsh/link/messages';
import { startProblems } from '../../dsh/supervision/messages';
import { processTable } from '../../dsh/supervision/processes';
import { readRecord } from '../../dsh/supervision/record';
import { findRival } from '../../dsh/supervision/rivals';
import { userSetup } from '../../dsh/supervision/user-setup';
import type { Services } from '../../services';
import { bridgeFinding, sandboxFinding } from './bridge-findings';
import { error, ok, warning } from './findings';
import { hostStates, hostWords, integrationWords } from './messages';

const LATEST_RUNS = 20;

export async function hostFindings(services: Services, now: number): Promise<Finding[]> {
  const { link } = services;
  await link.require().catch(() => null);
  const { state, origin, dialect, startedByBelfry, loginExpiresAt, problem } = link.status;
  if (state === 'unreachable') return [await absentHost(services)];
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
  return startedByBelfry ? findings : [...findings, ...(await nextTimeItIsDown(services))];
}

/** No host answers, which is no fault if Belfry can start one when a task is due. */
async function absentHost(services: Services): Promise<Finding> {
  const failed = error('host', hostStates.unreachable, services.link.status.problem);
  try {
    if (whyNotStart(services)) return failed;
    const setup = await userSetup(services);
    const own = readRecord(services.ledger)?.pid ?? null;
    const rival = await findRival(processTable(process.platform), setup.dshHome, own);
    if (rival) return { ...failed, advice: startProblems.rival(rival.pid) };
    if (own !== null || services.settings.current.startHost !== 'yes') return failed;
    setup.launcher();
    return ok('host', hostWords.startsOnDemand);
  } catch (cause) {
    const advice = cause instanceof Refusal ? cause.problem.message : startProblems.unsure;
    return { ...failed, advice };
  }
}

async function nextTimeItIsDown(services: Services): Promise<Finding[]> {
  if (whyNotStart(services)) return [];
  if (services.settings.current.startHost !== 'yes') {
    return [ok('start-host', hostWords.neverStarts, hostWords.allowStart)];
  }
  try {
    (await userSetup(services)).launcher();
    return [ok('start-host', hostWords.canStart)];
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    return [warning('start-host', hostWords.cannotStart, cause.problem.message)];
  }
}

export async function integrationFindings(services: Services): Promise<Finding[]> {
  const { host } = services.link;
  const latestRuns = services.ledger.runs.page({ states: ['done'], limit: LATEST_RUNS }).items;
  try {
    return [
      await bridgeFinding(host, usersDshHome(services)),
      ...(host ? [await sandboxFinding(host, latestRuns)] : []),
      toolsFinding(services),
    ];
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    return [warning('integrations', cause.problem.message)];
  }
}

function toolsFinding(services: Services): Finding {
  const state = toolsState(services);
  if (state === 'absent') return ok('tools', integrationWords.noTools);
  return state === 'current'
    ? ok('tools', integrationWords.tools)
    : warning('tools', integrationWords.toolsStale, integrationWords.addAgain);
}
