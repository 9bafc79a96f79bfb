/**
 * The exit code by which a check says that there is nothing to do. It lies clear of what ordinary
 * failures give: 1 and 2, sysexits (64 to 78), curl (up to 101), and the shell's own (124 and up).
 */
export const NOTHING_TO_DO_EXIT_CODE = 110;

/** The code by which it says that the thing watched for has happened. 111 is a refused connection. */
export const DONE_EXIT_CODE = 119;

/** The variable that names the folder in which it may keep what it has seen. */
export const STATE_VARIABLE = 'BELFRY_STATE_DIR';
