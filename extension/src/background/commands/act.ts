import type { Commands, Outcome, Step } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Intent } from "../../shared/frame-calls";
import { parseChord } from "../../shared/keys";
import type { Permit, Visit } from "../gate/permit";
import { edit, keys } from "./edit";
import { fill, recheck, select } from "./fields";
import { drop, upload } from "./files";
import { focusedFrame, locate } from "./locate";
import { readPage } from "./observe";
import { click, drag, hover, scroll } from "./pointer";
import type { Scene } from "./scene";

const MOST_STEPS = 201;

async function press({ visit, stage, typedIn }: Scene, step: Step): Promise<void> {
  const chord = parseChord(step.key ?? "");
  const actor = await stage.act(typedIn ?? (await focusedFrame(visit)));
  await actor.press(chord);
}

const STEPS: Record<Step["do"], (scene: Scene, step: Step) => Promise<void>> = {
  click,
  hover,
  scroll,
  drag,
  type: fill,
  fill,
  edit,
  keys,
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

async function lastControlOf(visit: Visit, steps: Step[]): Promise<Intent | undefined> {
  const [before, last] = steps.slice(-2);
  const target = last?.do === "click" ? last.target : last?.do === "press" ? before?.target : undefined;
  const located = target && (await locate(visit, target));
  return located?.reader.call("describe", located.handle);
}

async function play(scene: Scene, steps: Step[]): Promise<void> {
  const { visit, stage } = scene;
  stage.announce(steps, () => lastControlOf(visit, steps).catch(ignore));
  for (const [done, step] of steps.entries()) {
    try {
      stage.beginStep();
      if (step.do === "click" || step.do === "press") {
        await scene.entered.at(-1)?.actor.settle();
        await recheck(scene, "so the form was not submitted");
      }
      await STEPS[step.do](scene, step);
    } catch (error) {
      if (done < steps.length - 1) {
        stage.beginStep();
        if (visit.hasDialog)
          visit.note(`A dialog opened at step ${done + 1} of ${steps.length}. The later steps did not run.`);
      }
      throw withProgress(error, done, steps);
    }
  }
}

export function act(permit: Permit, { steps }: Commands["act"]["args"]): Promise<Outcome> {
  if (steps.length === 0 || steps.length > MOST_STEPS)
    throw new Failure("bad_arguments", `an action has from 1 to ${MOST_STEPS} steps.`);
  return permit.visit((visit) => {
    let scene: Scene | undefined;
    return visit.watching(
      (stage) => {
        scene = { visit, stage, entered: [] };
        return play(scene, steps);
      },
      async () => {
        await scene?.afterwards?.();
        if (scene && steps[0]?.do === "fill") await recheck(scene, "after it had taken it");
        return readPage(visit);
      },
    );
  });
}
