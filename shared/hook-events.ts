/** The names in a list of events, however it was separated. */
export const eventsIn = (typed: string): string[] => typed.split(/[\s,，、;；]+/).filter(Boolean);
