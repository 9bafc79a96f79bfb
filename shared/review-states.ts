// What a review's state means. It needs no schema, so the window opens without zod.
import type { Review } from './review';

/** Its work is nowhere else yet, so Belfry never deletes it. */
export const isUndecided = (review: Pick<Review, 'state'> | null | undefined): boolean =>
  review?.state === 'pending' || review?.state === 'kept';

/** Its change is stored, so it can still be accepted, sent on or discarded. */
export const isDecidable = (review: Pick<Review, 'state'> | null | undefined): boolean =>
  isUndecided(review) || review?.state === 'branched';

/** A run and its replies all show one review. It waits for the user with the latest of them. */
export const awaitsReview = ({ id, review }: { id: string; review: Review | null }): boolean =>
  review?.state === 'pending' && (review.runIds.at(-1) ?? id) === id;
