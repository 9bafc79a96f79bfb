// Runs before DSH's page, selects the conversation, and exposes nothing to it.
import { CONVERSATION_SWITCH } from './desktop/ipc-names';
import { SELECTION_KEY, selectionOf } from './engine/dsh/web-page';

const encodedId = process.argv
  .find((argument) => argument.startsWith(CONVERSATION_SWITCH))
  ?.slice(CONVERSATION_SWITCH.length);

if (encodedId) localStorage.setItem(SELECTION_KEY, selectionOf(decodeURIComponent(encodedId)));
