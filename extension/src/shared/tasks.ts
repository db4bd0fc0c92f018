// Timers take a second in a hidden tab. Messages are not slowed.
const channel = new MessageChannel();
const postMessage = channel.port2.postMessage.bind(channel.port2);
const waiting: Array<() => void> = [];
channel.port1.onmessage = () => waiting.shift()?.();

/** Runs after the tasks that are queued now. */
export function afterTask(callback: () => void): void {
  waiting.push(callback);
  postMessage(0);
}

export function nextTask(): Promise<void> {
  return new Promise(afterTask);
}
