const POLL_MS = 500;

/** npm hands a stop signal to the shell that runs a script, and Debian's shell dies without passing it on. */
export function stopWithNpm(): void {
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, POLL_MS).unref();
}
