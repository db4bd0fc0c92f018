// No event makes :hover match. So each rule that uses it gets a twin that tests an attribute instead.

const MARK = "data-drawbridge-hover";
const HOVER = /(?<!\\):hover\b/g;

const extended = new WeakSet<CSSStyleSheet>();

function extend(rules: CSSRuleList): void {
  for (let i = 0; i < rules.length; i++) {
    const rule = rules[i];
    if (rule instanceof CSSStyleRule && rule.selectorText.includes(":hover")) {
      rule.selectorText = rule.selectorText.replace(HOVER, `:is(:hover, [${MARK}])`);
    }
    if (rule instanceof CSSGroupingRule) extend(rule.cssRules);
  }
}

export function markHovered(before: Element[], now: Element[]): void {
  for (const scope of new Set(now.map((element) => element.getRootNode() as Document | ShadowRoot))) {
    for (const sheet of scope.styleSheets) {
      if (extended.has(sheet)) continue;
      extended.add(sheet);
      try {
        extend(sheet.cssRules);
      } catch {
        // A sheet from another origin cannot be read. Its menus stay closed, and the result says that nothing changed.
      }
    }
  }
  for (const element of before) if (!now.includes(element)) element.removeAttribute(MARK);
  for (const element of now) if (!before.includes(element)) element.setAttribute(MARK, "");
}
