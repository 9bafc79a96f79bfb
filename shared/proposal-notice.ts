import type { Proposal } from './proposal';

/** The id of the notice that asks for a proposal. */
export const noticeIdOf = ({ id }: Pick<Proposal, 'id'>): string => `proposal:${id}`;
