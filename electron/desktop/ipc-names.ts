/** The page calls on one channel, and is pushed to on the other. */
export const CALL_CHANNEL = 'belfry:call';
export const PUSH_CHANNEL = 'belfry:push';

/** Tells the conversation window's preload which conversation to select. */
export const CONVERSATION_SWITCH = '--belfry-conversation=';
