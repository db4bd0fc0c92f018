// Views are built once and then updated in place. That is why a new state never takes away the focus, half-typed
// text, the scroll position or the button under the pointer.

import { type Child, present } from "./dom";

export interface View<Value> {
  element: HTMLElement;
  update(value: Value): void;
}

/** A view of `element` that passes each value on to the views within it. */
export function group<Value>(element: HTMLElement, views: Array<View<Value>>): View<Value> {
  return {
    element,
    update(value) {
      for (const view of views) {
        view.update(value);
      }
    },
  };
}

/** Skips each call whose value equals the one before. */
export function onChange<Value>(handle: (value: Value) => void): (value: Value) => void {
  let last: string | undefined;
  return (value) => {
    const next = JSON.stringify([value]);
    if (next !== last) {
      last = next;
      handle(value);
    }
  };
}

/** Content without controls, drawn again only when the value differs. */
export function display<Value>(element: HTMLElement, draw: (value: Value) => Child[]): View<Value> {
  return { element, update: onChange((value) => element.replaceChildren(...present(draw(value)))) };
}

/** Gives a view its own part of a larger value. */
export function part<Whole, Value>(view: View<Value>, pick: (whole: Whole) => Value): View<Whole> {
  return { element: view.element, update: (whole) => view.update(pick(whole)) };
}

/** Shows an element only while the value passes the test. */
export function shownIf<Value>(element: HTMLElement, test: (value: Value) => boolean): View<Value> {
  return {
    element,
    update(value) {
      element.hidden = !test(value);
    },
  };
}

interface ListOptions<Item> {
  /** Items with the same key are the same row. By default any change makes a new row. */
  key?(item: Item): string | number;
  row(item: Item): View<Item> | HTMLElement;
  /** Shown while there are no rows. */
  empty?: HTMLElement;
}

/** Keeps one child of `element` for each item, in order. */
export function list<Item>(element: HTMLElement, options: ListOptions<Item>): View<Item[]> {
  let rows = new Map<string, View<Item>>();

  function create(item: Item): View<Item> {
    const made = options.row(item);
    return made instanceof HTMLElement ? group(made, []) : made;
  }

  function update(items: Item[]): void {
    const next = new Map<string, View<Item>>();
    for (const item of items) {
      let key = JSON.stringify(options.key ? options.key(item) : item);
      while (next.has(key)) {
        key += "+";
      }
      const view = rows.get(key) ?? create(item);
      view.update(item);
      next.set(key, view);
    }
    rows = next;
    const children = [...rows.values()].map((view) => view.element);
    arrange(element, children.length === 0 && options.empty ? [options.empty] : children);
  }

  return { element, update };
}

/** Moving an element drops its focus, so those that are already in order stay where they are. */
function arrange(parent: HTMLElement, children: HTMLElement[]): void {
  const wanted = new Set<Element>(children);
  for (const child of [...parent.children]) {
    if (!wanted.has(child)) {
      child.remove();
    }
  }
  let cursor = parent.firstElementChild;
  for (const child of children) {
    if (child === cursor) {
      cursor = cursor.nextElementSibling;
    } else {
      parent.insertBefore(child, cursor);
    }
  }
}
