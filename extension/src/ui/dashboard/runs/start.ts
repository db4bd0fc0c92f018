import type { RecipeInfo, RunRequest } from "../../../protocol.gen";
import { field, filled, form, input, option } from "../../kit/controls";
import { badge, card, columns, foreign, h, hint, row } from "../../kit/dom";
import { on } from "../../kit/events";
import { display, list, type View } from "../../kit/view";
import type { ModelSettings } from "./model";

/** Starts a run from a goal or from a recipe. */
export function startCard(model: ModelSettings, start: (request: RunRequest) => Promise<void>): View<RecipeInfo[]> {
  let recipes: RecipeInfo[] = [];
  const source = h("select", { id: "run-recipe" });
  const sources = list<string>(source, {
    row: (name) => option(name, name ? `Recipe: ${name}` : "A goal of your own"),
  });
  const goal = h("textarea", { id: "run-goal", rows: 2 });
  const goalField = field("Goal", goal);
  const url = input("run-url");
  const origins = input("run-origins");
  const about = display<RecipeInfo | undefined>(row(), (recipe) => [
    h("p", { class: "grow" }, foreign(recipe?.goal)),
    !recipe?.triedLive && badge("Not tried live", "warn"),
  ]);
  const inputs = list<RecipeInput>(columns(), { row: inputField });

  const chosen = () => recipes.find(({ name }) => name === source.value);

  function draw(): void {
    const recipe = chosen();
    const defaults = Object.entries(recipe?.inputs ?? {});
    goalField.hidden = recipe !== undefined;
    goal.required = recipe === undefined;
    url.required = !recipe?.url;
    url.placeholder = recipe?.url || "https://example.com";
    about.element.hidden = recipe === undefined;
    about.update(recipe);
    inputs.element.hidden = defaults.length === 0;
    inputs.update(defaults.map(([name, preset]) => ({ recipe: source.value, name, preset })));
  }
  on(source, "change", draw);

  function request(): RunRequest {
    const recipe = chosen();
    const values = [...inputs.element.querySelectorAll("input")].map(({ name, value }) => [name, value]);
    return {
      ...(recipe ? { recipe: recipe.name, inputs: Object.fromEntries(values) } : { goal: filled(goal) }),
      url: filled(url),
      origins: origins.value.match(/[^\s,]+/g) ?? undefined,
      ...model.read(),
    };
  }

  const starter = form({
    id: "run-start",
    fields: [
      field("Start from", source),
      goalField,
      about.element,
      inputs.element,
      columns(field("Start page", url), field("Other origins it may visit (optional)", origins)),
      model.element,
    ],
    submit: "Start run",
    tone: "primary",
    keep: true,
    beside: hint("You approve it before it begins."),
    onSubmit: () => start(request()),
  });

  return {
    element: card("New run", starter),
    update(known) {
      recipes = known;
      sources.update(["", ...recipes.map(({ name }) => name)]);
      draw();
    },
  };
}

interface RecipeInput {
  /** Keeps one recipe from inheriting what was typed for another. */
  recipe: string;
  name: string;
  preset: string;
}

function inputField({ name, preset }: RecipeInput): HTMLElement {
  return field(name, input(`run-input-${name}`, { name, value: preset }));
}
