// Preloaded into each Node under Wine 8, for two things that Windows has and it lacks.
const childProcess = process.getBuiltinModule('node:child_process');
const { promisify } = process.getBuiltinModule('node:util');

// It refuses the options of TCP keep-alive, and every `fetch` would fail to connect.
process.binding('tcp_wrap').TCP.prototype.setKeepAlive = () => 0;

// Its PowerShell is an empty program. This one sees no processes.
const { execFile } = childProcess;
childProcess.execFile = Object.assign((...args) => execFile(...args), {
  [promisify.custom]: async (file, ...rest) =>
    file.endsWith('powershell.exe') ? { stdout: '[]' } : promisify(execFile)(file, ...rest),
});
