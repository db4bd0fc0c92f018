// What happened lately, for the dashboard, and the user's own decisions, for the daemon's audit log.

import type { AuditEntry } from "../protocol.gen";
import type { Activity } from "../shared/ui";
import { daemonMet, query } from "./link";
import { Queue, stateChanged } from "./signal";
import { load, save } from "./store";

const MOST_ACTIVITY = 100;
const MOST_UNSENT = 1000;
const KEY = "unsent";

type Decision = Omit<AuditEntry, "seq" | "time">;

export const activity: Activity[] = [];
const sending = new Queue();

export function addActivity(entry: Omit<Activity, "time">): void {
  activity.unshift({ ...entry, time: Date.now() });
  activity.length = Math.min(activity.length, MOST_ACTIVITY);
  stateChanged.fire();
}

/** A decision made while no daemon runs waits here for the next one. */
function send(added: Decision[]): Promise<void> {
  return sending.run(async () => {
    const stored = (await load<Decision[]>(KEY)) ?? [];
    const unsent = [...stored, ...added].slice(-MOST_UNSENT);
    try {
      for (; unsent[0]; unsent.shift()) await query("record", { ...unsent[0], seq: 0, time: 0 });
    } catch {
      // The rest stays stored.
    }
    if (stored.length + unsent.length > 0) await save(KEY, unsent);
  });
}

export function record(decision: Decision): void {
  void send([decision]);
}

daemonMet.listen(() => void send([]));
