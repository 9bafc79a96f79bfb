/** The address of another machine's engine, as it was typed. */
export const remote = process.env.BELFRY_URL?.trim() || null;
