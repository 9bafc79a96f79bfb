import { readBound, readZone } from '../../shared/calendar/typed-values';
import { invalid, Refusal } from '../../shared/refusal';
import { deviceZone } from '../engine/store/device-zone';

/** A date alone stands for the start or the end of that day. An offset wins over the zone. */
export function readMoment(
  typed: string,
  option: string,
  edge: 'start' | 'end',
  zone = deviceZone(),
): number {
  const known = readZone(zone);
  try {
    return readBound(edge, typed, known);
  } catch (error) {
    throw error instanceof Refusal ? invalid(option, error.problem.message) : error;
  }
}
