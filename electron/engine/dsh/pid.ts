/** Whether the user has a process with this id. It need not be the one that had it earlier. */
export function pidExists(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
