import { setTimeout as sleep } from 'node:timers/promises';
import { HostRefusal } from '../host';
import { withAccessTo } from '../integrations/files';
import { isLoopback } from '../link/address';
import { parseJson, type Connection } from '../wire/connection';
import {
  BRIDGE_CALLS,
  CALL_PATH,
  replySchema,
  type BridgeCall,
  type InputOf,
  type OutputOf,
} from './contract';
import { bridgeFolder, bridgeKey, isAnnounced, mayBeLoading } from './folder';

/** Null if no bridge answers, or the one that does cannot do this. Nothing is remembered. */
export type AskBridge = <Call extends BridgeCall>(
  call: Call,
  input: InputOf<Call>,
) => Promise<OutputOf<Call> | null>;

const AGAIN_AFTER_MS = 100;

export interface BridgePlace {
  dshHome(): string;
  /** The user gave the address. At any other, a stranger may listen unless the bridge announced it. */
  given: boolean;
}

/** A bridge that is not there yet is waited for, if the host may have started as late as `since`. */
export function bridgeClient(
  connection: Connection,
  place: BridgePlace | null,
  since: number,
): AskBridge {
  let trusted = place?.given;
  return async <Call extends BridgeCall>(call: Call, input: InputOf<Call>) => {
    const home = isLoopback(connection.origin) ? place?.dshHome() : undefined;
    const key = home && withAccessTo(bridgeFolder(home), () => bridgeKey(home));
    if (!key) return null;
    for (;;) {
      trusted ||= isAnnounced(home, connection.origin);
      const answer = trusted && (await connection.request('POST', CALL_PATH, { key, call, input }));
      const reply = replySchema.safeParse(answer && parseJson(answer.body)).data;
      if (reply?.bridge === 'failed') throw new HostRefusal('bridge-failed', reply.message);
      if (reply?.bridge === 'done')
        return BRIDGE_CALLS[call].output.parse(reply.output) as OutputOf<Call>;
      if (reply || !mayBeLoading(home, since)) return null;
      await sleep(AGAIN_AFTER_MS);
    }
  };
}
