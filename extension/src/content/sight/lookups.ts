// Searches that many elements share. Made for each of them, they would grow with the square of the page.

import { scopeOf } from "../dom";
import { tagOf } from "../native";
import type { Sight } from "./sight";

const LABELABLE = /^(?:input|select|textarea|button|meter|output|progress)$|-/;

export function oncePerSight<Key, Value>(compute: (key: Key) => Value): (sight: Sight, key: Key) => Value {
  const bySight = new WeakMap<Sight, Map<Key, Value>>();
  return (sight, key) => {
    let values = bySight.get(sight);
    if (!values) {
      values = new Map();
      bySight.set(sight, values);
    }
    const known = values.get(key);
    if (known !== undefined || values.has(key)) return known as Value;
    const value = compute(key);
    values.set(key, value);
    return value;
  };
}

const labelsByControl = oncePerSight((scope: ParentNode) =>
  Map.groupBy(scope.querySelectorAll("label"), (label): Element | null => label.control),
);

/** An element's own `labels` searches the whole page. */
export function labelsOf(sight: Sight, element: Element): Element[] {
  if (!LABELABLE.test(tagOf(element))) return [];
  return labelsByControl(sight, scopeOf(element)).get(element) ?? [];
}
