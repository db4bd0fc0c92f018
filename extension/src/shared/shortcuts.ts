export type Shortcut = "pause" | "review";

/** Empty where the user has given that command no keys. */
export async function keysOf(name: Shortcut): Promise<string> {
  return (await chrome.commands.getAll()).find((command) => command.name === name)?.shortcut ?? "";
}
