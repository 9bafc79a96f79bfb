import { contextBridge, ipcRenderer } from 'electron';
import type { Push, WindowBridge } from '../shared/window';
import { CALL_CHANNEL, PUSH_CHANNEL } from './desktop/ipc-names';

const bridge: WindowBridge = {
  call: (name, input) => ipcRenderer.invoke(CALL_CHANNEL, name, input),
  onPush(listener) {
    ipcRenderer.on(PUSH_CHANNEL, (_event, push: Push) => listener(push));
  },
};

contextBridge.exposeInMainWorld('belfry', bridge);
