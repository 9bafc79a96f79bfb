import { SECOND } from '../../../../shared/time';

const between = (least: number, value: number, most: number): number =>
  Math.min(Math.max(value, least), most);

/** How long to wait before looking for the host again, after `searched` milliseconds in vain. */
export function retryDelay(searched: number, urgent: boolean): number {
  return urgent
    ? between(250, searched / 40, 3 * SECOND)
    : between(SECOND, searched / 2, 30 * SECOND);
}
