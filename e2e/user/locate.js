// Scrolls to the wanted element and returns where to click it, or throws why a person could not yet.
const locate = ({ selector, text }) => {
  const controls = "button, a, label, summary, [role=button], [role=tab], input[type=button], input[type=submit]";
  const namesOf = (element) =>
    [element.innerText, element.ariaLabel, element.matches("input") ? element.value : ""].map((name) =>
      (name ?? "").replace(/\s+/g, " ").trim(),
    );

  let matches = [...document.querySelectorAll(selector ?? controls)].filter(
    (element) => element.checkVisibility({ visibilityProperty: true }) && element.getClientRects().length > 0,
  );
  if (text !== undefined) {
    const exact = matches.filter((element) => namesOf(element).includes(text));
    const partial = matches.filter((element) => namesOf(element).some((name) => name.includes(text)));
    matches = exact.length > 0 ? exact : partial;
  }

  let obstacle = "nothing visible matches";
  for (const element of matches) {
    if ((element.control ?? element).matches(":disabled, [aria-disabled=true]")) {
      obstacle = "it is disabled";
      continue;
    }
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const box = element.getClientRects()[0];
    const x = Math.floor(box.left + box.width / 2);
    const y = Math.floor(box.top + box.height / 2);
    const hit = document.elementFromPoint(x, y);
    if (element.contains(hit) || hit?.closest("label")?.control === element) {
      return { x, y };
    }
    obstacle = `it is covered by ${hit?.cloneNode().outerHTML}`;
  }
  throw new Error(`${obstacle}; the page reads:\n${document.body?.innerText}`);
};
