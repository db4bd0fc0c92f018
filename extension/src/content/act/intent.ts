// Reads from the page what acting on an element would do. The gate, not this script, judges the risk.

import { scrubUrl } from "../../secrets/url";
import type { Intent } from "../../shared/frame-calls";
import { collapse, hashOf, shorten, withoutMarks } from "../../shared/text";
import { isDismissal } from "../../words/dismissals";
import { closest, focusedElement, isEditable, isTextInput, queryAll, referenced, toBox } from "../dom";
import { attributeOf, controlsOf, matches } from "../native";
import { nameOf } from "../read/name";
import { Outliner, partOf } from "../read/outline";
import { rowOf } from "../read/row";
import { secretKindOfField } from "../sight/secret-fields";
import type { Sight } from "../sight/sight";
import { valuesIn } from "./form-values";

const MODAL = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], .modal";
const PAYMENT_FRAME =
  /\/\/[^/]*(?:js\.stripe\.com\/v3\/(?:elements-inner|checkout)|braintreegateway|adyen\.com|paypal\.com\/(?:smart|sdk)|klarna\.com|squareup\.com|checkout\.com)/;
const FIELDS =
  "input:not([type=submit], [type=button], [type=reset], [type=image]), select, textarea, [contenteditable]";

function isSubmitter(element: Element): element is HTMLButtonElement | HTMLInputElement {
  return (
    (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) &&
    /^(?:submit|image)$/.test(element.type)
  );
}

function formOf(sight: Sight, element: Element): Intent["form"] {
  const form = "form" in element && element.form instanceof HTMLFormElement ? element.form : closest(element, "form");
  if (!(form instanceof HTMLFormElement)) {
    const near = isEditable(element) ? [element] : [...(closest(element, MODAL)?.querySelectorAll(FIELDS) ?? [])];
    return near.length > 0 ? { address: "", values: valuesIn(sight, near) } : undefined;
  }
  // By attribute, because a field named "action" or "method" shadows the property.
  const attribute = (name: string): string => element.getAttribute(`form${name}`) ?? attributeOf(form, name) ?? "";
  const fields = [
    ...new Set([
      ...queryAll(FIELDS, form),
      ...queryAll(FIELDS).filter((field) => (field as HTMLInputElement).form === form),
    ]),
  ];
  return {
    address: scrubUrl(URL.parse(attribute("action"), document.baseURI)?.href ?? ""),
    // A field sends its form only by a key, and so only while it has the focus.
    values: valuesIn(sight, isEditable(element) && element !== focusedElement() ? [element] : fields),
    seal: hashOf(
      queryAll("input, textarea", form)
        .map((field) => (field as HTMLInputElement).value)
        .join("\0"),
    ),
  };
}

export function isPaymentPage(sight: Sight): boolean {
  return queryAll("input, iframe").some((element) => {
    if (!sight.of(element).rendered) return false;
    if (element instanceof HTMLIFrameElement) return PAYMENT_FRAME.test(element.src);
    return isTextInput(element) && secretKindOfField(sight.of(element)) === "card";
  });
}

function contextOf(sight: Sight, element: Element, name: string): string {
  const around = rowOf(sight.of(element), name)?.element ?? closest(element, MODAL);
  const lines = around ? new Outliner(sight).run(sight.of(around)).slice(0, 8) : [];
  return shorten(
    collapse(withoutMarks(lines.flatMap((line) => line.parts.map((part) => part.text ?? "")).join(" "))),
    240,
  );
}

/** `aimedAt` is what the agent named, which may be a part of the control or hold it. */
export function intentOf(sight: Sight, control: Element, aimedAt = control): Intent {
  const { node = 0, role = "", text = "", caption = "", options } = partOf(sight, control);
  const name = withoutMarks(text || caption);
  const form = formOf(sight, control);
  const isLine = control instanceof HTMLInputElement && isTextInput(control);
  const href = role === "link" ? control.getAttribute("href") : null;
  const isField = control instanceof HTMLInputElement || control instanceof HTMLSelectElement;
  const submits = Boolean(form?.address) && (isSubmitter(control) || isField);
  const defaultButton = isLine && [...(control.form ? controlsOf(control.form) : [])].find(isSubmitter);
  const stands = [aimedAt, defaultButton, ...referenced(control, "aria-activedescendant")].filter(
    (other) => other instanceof Element && other !== control,
  );
  const isButton =
    role === "button" || role === "clickable" || (role === "link" && /^(?:#?$|javascript:)/i.test(href ?? ""));
  const opensSomething = matches(control, "summary, [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded]");
  return {
    node,
    role,
    name,
    labels: [
      ...(isEditable(control)
        ? []
        : [name, caption, nameOf(sight, sight.of(control), role === "clickable"), control.getAttribute("title") ?? ""]),
      ...stands.map((other) => (isEditable(other as Element) ? "" : nameOf(sight, sight.of(other as Element), true))),
    ].filter(Boolean),
    context: contextOf(sight, control, name),
    box: toBox(control.getBoundingClientRect()),
    editable: isLine ? "line" : isEditable(control) || role === "textbox" ? "message" : undefined,
    isSecret: isEditable(control) && secretKindOfField(sight.of(control)) !== undefined,
    isButton: isButton && !opensSomething,
    href: href && !isButton ? scrubUrl(URL.parse(href, document.baseURI)?.href ?? "") : undefined,
    form,
    submits,
    opensSomething,
    options,
    confirmsModal: isButton && !opensSomething && closest(control, MODAL) !== undefined && !isDismissal(name),
    onPaymentPage: isPaymentPage(sight),
  };
}
