/** Notices outlive Belfry, so the link clears these without loading the rest of supervision. */
export const START_NOTICES = {
  failed: 'host-failed',
  outOfReach: 'host-out-of-reach',
  twoHosts: 'two-hosts',
};
