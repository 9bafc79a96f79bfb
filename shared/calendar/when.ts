import type { ScheduleInput } from './schedule-input';

export type StructuredInput = Exclude<ScheduleInput, { kind: 'text' }> & {
  /** An RRULE with no DTSTART counts its INTERVAL from the first time that fits its other parts. */
  startsAtFirst?: true;
};

/** What a text says. It does not depend on when it is read. */
export interface When {
  input: StructuredInput;
  /** The fields that do, such as "tomorrow". Each is given what the rule's clock shows now. */
  dated?: Partial<Record<'at' | 'start' | 'end' | 'firstDay', (reading: number) => string>>;
}
