/** Some days in the life of a real engine and a real DSH, on a clock that is moved on by hand. */
import { renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startEngine, type Engine } from '../../electron/engine/engine';
import { GUARD_MS } from '../../electron/engine/jobs/alarm';
import type { Language } from '../../shared/text';
import { DAY, HOUR, SECOND } from '../../shared/time';
import { makeRepository } from '../rig/repository';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel, type ModelRequest, type ScriptedAnswer } from '../rig/scripted-model';
import { seededRandom } from '../rig/seeded';
import { TEST_KEYS } from '../rig/secret-key';
import { FILES, SAMPLES, UNREAD, type Sample } from './samples';

const DAYS = 4;
const CLOCK = join(import.meta.dirname, 'shifted-clock.cjs');
const realNow = Date.now;

/** Starts `DAYS` ago, and never passes the real time. */
function shiftClock() {
  const file = process.env.CLOCK_SHIFT_FILE!;
  const set = (instant: number) => {
    writeFileSync(`${file}.new`, String(Math.min(0, instant - realNow())));
    renameSync(`${file}.new`, file);
  };
  set(realNow() - DAYS * DAY);
  if (Date.now === realNow) createRequire(import.meta.url)(CLOCK);
  return set;
}

export function draftOf(
  { name, prompt, when, options }: Sample,
  language: Language,
  workspace: string,
) {
  return {
    name: name[language],
    prompt: prompt[language],
    rule: { kind: 'text', text: when } as const,
    target: { kind: 'new', workspace } as const,
    ...options,
  };
}

function script(language: Language, setClock: (instant: number) => void) {
  const random = seededRandom(7);
  return ({ prompt, step }: ModelRequest): ScriptedAnswer | undefined => {
    const sample = SAMPLES.find((each) => prompt.includes(each.prompt[language]));
    if (!sample) return undefined;
    setClock(Date.now() + Math.round((6 + 18 * random()) * SECOND));
    const { steps = [], answers } = sample;
    const today = realNow() - Date.now() < (sample.when.startsWith('daily') ? DAY : 4 * HOUR);
    const answer = answers.at(today ? -1 : Math.floor(random() * (answers.length - 1)))!;
    const inputTokens = Math.round(6000 + 9000 * random());
    return {
      inputTokens,
      ...(steps[step] ?? ('en' in answer ? { text: answer[language] } : answer)),
    };
  };
}

/** The laptop is shut each night from 03:00 until 07:40, and what fell due meanwhile runs late. */
function wakingAfter(instant: number): number {
  const [sleep, wake] = [new Date(instant).setHours(3, 0), new Date(instant).setHours(7, 40)];
  return instant > sleep && instant < wake ? wake : instant;
}

async function live(engine: Engine, setClock: (instant: number) => void) {
  const busyRuns = async () =>
    (await engine.call('overview', {})).open.filter(
      ({ waitingUntil }) => waitingUntil === null || Date.parse(waitingUntil) <= Date.now(),
    );
  while (Date.now() < realNow() - SECOND) {
    const { upcoming, open } = await engine.call('overview', {});
    const dueTimes = upcoming.map(({ dueAt }) => dueAt).filter((at) => Date.parse(at) > Date.now());
    const deadlines = [...dueTimes, ...open.map((run) => run.waitingUntil)];
    const next = Math.min(
      realNow(),
      wakingAfter(Math.min(...deadlines.map((at) => (at ? Date.parse(at) : Infinity)))),
    );
    for (let at = Date.now(); at < next; at = wakingAfter(at + GUARD_MS)) {
      engine.scheduler.absences.observe(at);
    }
    setClock(next);
    engine.tick();
    await expect.poll(busyRuns, { timeout: 60 * SECOND, intervals: [50] }).toEqual([]);
  }
}

/** A DSH and a model, `DAYS` ago. */
export async function startPast(language: Language, workspace: string) {
  const setClock = shiftClock();
  const model = await startScriptedModel({ answer: script(language, setClock) });
  const host = await startRealHost({ model, preload: CLOCK });
  makeRepository(workspace, FILES);
  return { language, setClock, model, host, workspace };
}

/** Fills the data folder `home`, and brings the clock up to the present. */
export async function makeHistory(home: string, past: Awaited<ReturnType<typeof startPast>>) {
  const { language, setClock, host, workspace } = past;
  const env = { PATH: process.env.PATH, BELFRY_DSH_URL: host.loginUrl, DSH_HOME: host.home };
  const engine = await startEngine({ home, env, keys: TEST_KEYS });
  // Chosen, or else the app would add it and say so in the inbox.
  engine.settings.update({ bridge: 'yes' });
  await engine.link.require();
  const prices = { currency: language === 'zh' ? 'CNY' : 'USD' };
  await engine.call('settings.update', { language, firstRunDone: true, prices });
  for (const sample of SAMPLES.filter((each) => !each.live)) {
    await engine.call('tasks.create', draftOf(sample, language, workspace));
  }
  await live(engine, setClock);

  const reviews = await engine.call('runs.browse', { toReview: true });
  for (const { id } of reviews.items.slice(1)) await engine.call('review.discard', { id });
  await engine.call('runs.markRead', {});
  const { items } = await engine.call('runs.browse', { limit: 30 });
  const ids = UNREAD.map(({ name }) => items.find((run) => run.taskName === name[language])!.id);
  await engine.call('runs.markRead', { ids, read: false });
  await engine.stop();
}
