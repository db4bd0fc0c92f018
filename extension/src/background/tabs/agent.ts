import { randomId } from "../../shared/text";
import type { Need, SiteQuestion } from "../gate/access";
import type { Memory } from "../gate/remembered";
import { Queue } from "../signal";

/** What the user approved for a supervised run. */
export interface RunGrant {
  origins: string[];
  /** A throwaway profile under the policy "never" waits for nobody. */
  unattended: boolean;
  actionsLeft: number;
}

export class Agent {
  /** For the extension's pages, which never see the key. */
  id = randomId();
  nextTab = 0;
  currentTab?: number;
  sites: Record<string, Need> = {};
  approvals: Memory[] = [];
  run?: RunGrant;
  lastSeen = Date.now();
  /** Its connection has ended, and its tabs only wait to be cleaned up. */
  hasLeft = false;

  lastChange = 0;
  /** Copy and paste keys use this, never the user's clipboard. */
  clipboard?: string;
  readonly siteQuestions = new Map<string, SiteQuestion>();
  readonly opening = new Queue();
  readonly marking = new Queue();

  constructor(
    readonly key: string,
    public name: string,
  ) {}
}
