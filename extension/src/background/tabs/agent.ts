import { randomId } from "../../shared/text";
import type { AgentMark } from "../../shared/ui";
import { Queue } from "../signal";

/** Who holds tabs. What it may do is in the gate's table of grants. */
export class Agent {
  /** For the extension's pages, which never see the key. */
  id = randomId();
  nextTab = 0;
  currentTab?: number;
  lastSeen = Date.now();
  /** Its connection has ended, and its tabs only wait to be cleaned up. */
  hasLeft = false;

  /** Copy and paste keys use this, never the user's clipboard. */
  clipboard?: string;
  readonly opening = new Queue();
  readonly marking = new Queue();

  /** The downloads that its tabs began, which outlast those tabs, each with the address of the page that began it. */
  readonly downloads = new Map<number, string>();

  /** What it says that it is doing. */
  task?: string;
  /** The latest news of each tab, by its number. It goes out with the next result, whatever tab that is from. */
  readonly news = new Map<number, string>();

  constructor(
    readonly key: string,
    readonly mark: AgentMark,
  ) {}

  takeNews(): string[] {
    const news = [...this.news.values()];
    this.news.clear();
    return news;
  }

  get name(): string {
    return this.mark.name;
  }
}
