// Keeps each extraction's place in the rows of this document.

import type { Likeness, Pager } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { RowCalls } from "../../shared/row-calls";
import { forgetDetached } from "../nodes";
import { findAllSecrets } from "../read/masks";
import { Sight } from "../sight/sight";
import { choose } from "./choice";
import { Harvest } from "./harvest";
import { findPager } from "./pager";

const MOST_HARVESTS = 4;

const harvests = new Map<string, { harvest: Harvest; like: Likeness; pager?: Pager }>();

function forget(id: string): void {
  harvests.get(id)?.harvest.end();
  harvests.delete(id);
}

function harvestOf(id: string): Harvest {
  const known = harvests.get(id);
  // Some pages build the whole table anew whenever it grows.
  const source = known?.harvest.source.root.isConnected
    ? known.harvest.source
    : known && choose(new Sight(), undefined, known.like)?.open();
  if (!known || !source) throw new Failure("page_changed", "the rows went from the page while they were being read.");
  known.harvest.source = source;
  return known.harvest;
}

export const rowCalls: RowCalls = {
  isParsed: () => document.readyState !== "loading",
  findRows(id, target, like) {
    forgetDetached();
    const earlier = harvests.get(id);
    if (earlier?.harvest.hasGrown) return { like: earlier.like, score: Number.MAX_SAFE_INTEGER, continues: true };
    const chosen = document.documentElement && choose(new Sight(), target, like);
    if (!chosen) return undefined;
    // A cell may repeat a secret that only the rest of the page shows to be one.
    findAllSecrets();
    for (const old of [id, ...[...harvests.keys()].slice(0, 1 - MOST_HARVESTS)]) forget(old);
    harvests.set(id, { harvest: new Harvest(chosen.open()), like: chosen.like });
    return { like: chosen.like, score: chosen.score, others: chosen.others };
  },
  takeRows: (id, insist) => harvestOf(id).take(insist),
  scrollRows: (id, toTheEnd) => harvestOf(id).scroll(toTheEnd),
  findPager(id, target, like) {
    const known = harvests.get(id);
    const pager = findPager(known?.harvest.source.root, target, like, known?.pager);
    if (known) known.pager = pager;
    return pager;
  },
};
