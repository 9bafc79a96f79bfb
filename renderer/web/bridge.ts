import type { Reply } from '../../shared/commands';
import { API_PATH } from '../../shared/web';
import type { WindowBridge, WindowCommandName } from '../../shared/window';
import { problemOf } from '../state/bridge';
import { standIns } from './desktop';
import { post, replyOf } from './post';
import { followPushes } from './pushes';

const hasStandIn = (name: string): name is keyof typeof standIns => Object.hasOwn(standIns, name);

async function call(name: WindowCommandName, input: object): Promise<Reply<unknown>> {
  try {
    if (!hasStandIn(name)) return await replyOf(await post(`${API_PATH}/${name}`, input));
    return { ok: true, receipt: null, value: await standIns[name](input as never) };
  } catch (error) {
    // The request may have arrived, and only its answer been lost.
    const receipt = 'requestId' in input && !hasStandIn(name) ? 'unknown' : null;
    return { ok: false, receipt, problem: problemOf(error) };
  }
}

/** Gives the page over HTTP what the desktop's preload gives it over IPC. */
export const webBridge = { call, onPush: followPushes } as WindowBridge;
