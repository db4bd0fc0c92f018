export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString()} ${noun}${amount === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  if (ms < 1000) {
    return `${ms} ms`;
  }
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function clockTime(time: number): string {
  return new Date(time).toLocaleTimeString();
}

export function day(time: number): string {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function isWebAddress(url: string | undefined): url is string {
  return /^https?:$/.test(URL.parse(url ?? "")?.protocol ?? "");
}
