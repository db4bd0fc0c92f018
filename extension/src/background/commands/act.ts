import type { Commands, Outcome, Step } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import type { Call } from "../gate/call";
import { onlyLooks } from "../gate/effects";
import { fill, select } from "./fields";
import { drop, upload } from "./files";
import { press } from "./keyboard";
import { click, drag, hover, scroll } from "./pointer";
import { type Watch, watching } from "./settle";
import { requireTab, type Visit, visiting } from "./visit";

const MOST_STEPS = 201;

const STEPS: Record<Step["do"], (visit: Visit, watch: Watch, step: Step) => Promise<void>> = {
  click,
  hover,
  scroll,
  drag,
  type: fill,
  fill,
  select,
  press,
  drop,
  upload,
};

function withProgress(error: unknown, done: number, steps: Step[]): unknown {
  if (!(error instanceof Failure) || steps.length === 1) return error;
  const progress =
    done === 0 ? "" : done === 1 ? ", after the first was done" : `, after the ${done} before it were done`;
  return new Failure(error.code, `at step ${done + 1} of ${steps.length}${progress}: ${error.message}`, error.blocks);
}

export function act(call: Call, { steps }: Commands["act"]["args"]): Promise<Outcome> {
  if (steps.length === 0 || steps.length > MOST_STEPS)
    throw new Failure("bad_arguments", `an action has from 1 to ${MOST_STEPS} steps.`);
  return visiting(call, requireTab(call), (visit) =>
    watching(visit, async (watch) => {
      for (const [done, step] of steps.entries()) {
        try {
          watch.hasActed = false;
          await visit.awaitUser();
          visit.tab.touched ||= !onlyLooks(step);
          await STEPS[step.do](visit, watch, step);
        } catch (error) {
          // A tab that closes is a success only once the last step has run.
          watch.hasActed &&= done === steps.length - 1;
          if (visit.tab.dialog && done < steps.length - 1)
            visit.tab.note(`A dialog opened at step ${done + 1} of ${steps.length}. The later steps did not run.`);
          throw error === visit.tab.gone && watch.hasActed ? error : withProgress(error, done, steps);
        }
      }
    }),
  );
}
