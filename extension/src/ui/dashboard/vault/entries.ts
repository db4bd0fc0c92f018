import type { UiState, VaultEntry } from "../../../shared/ui";
import { call } from "../../background";
import { field, input, rowButton } from "../../kit/controls";
import { openDialog } from "../../kit/dialog";
import { callout, card, dotted, emptyRow, foreign, h, setText } from "../../kit/dom";
import { Feedback } from "../../kit/feedback";
import { day, isWebAddress } from "../../kit/format";
import { list, type View } from "../../kit/view";

const REVEAL_MS = 30_000;

interface Row {
  entry: VaultEntry;
  unlocked: boolean;
}

export function entriesCard(): View<UiState> {
  const rows = list<Row>(h("ul", { id: "secrets", class: "rows" }), {
    row: entryRow,
    empty: emptyRow("No secrets yet."),
  });
  const element = card("Secrets", rows.element);
  return {
    element,
    update({ vault }) {
      element.hidden = vault.state === "none";
      // Locking makes new rows, which takes any revealed value off the page.
      rows.update(vault.entries.map((entry) => ({ entry, unlocked: vault.state === "unlocked" })));
    },
  };
}

function entryRow({ entry, unlocked }: Row): HTMLElement {
  const { label } = entry;
  const feedback = new Feedback();
  const value = h("p", { class: "detail secret", hidden: true });
  const reveal = rowButton("Reveal", label, () =>
    feedback.run(async () => show(value.hidden ? await call("revealSecret", label) : undefined)),
  );
  let timer: number | undefined;

  function show(secret: string | undefined): void {
    const action = secret === undefined ? "Reveal" : "Hide";
    value.hidden = secret === undefined;
    setText(value, secret ?? "");
    setText(reveal, action);
    reveal.ariaLabel = `${action} ${label}`;
    clearTimeout(timer);
    if (secret !== undefined) {
      timer = window.setTimeout(() => show(undefined), REVEAL_MS);
    }
  }

  async function copy(): Promise<string> {
    await navigator.clipboard.writeText(await call("revealSecret", label));
    return "Copied.";
  }

  const actions = [
    reveal,
    rowButton("Copy", label, () => feedback.run(copy)),
    rowButton("Rename", label, () => askNewLabel(label)),
    rowButton("Delete", label, () => confirmDelete(entry)),
  ];
  const about = [h("strong", {}, foreign(label)), dotted(entry.origin, day(entry.created)), value, feedback.element];
  return h(
    "li",
    { class: "top", "data-secret": label },
    h("div", { class: "grow" }, ...about),
    ...(unlocked ? actions : []),
  );
}

function askNewLabel(label: string): void {
  const newLabel = input("secret-new-label", { required: true, value: label });
  openDialog(["Rename ", foreign(label)], {
    id: "secret-rename",
    fields: [field("New label", newLabel)],
    submit: "Rename secret",
    onSubmit: () => call("renameSecret", label, newLabel.value.trim()),
  });
  newLabel.select();
}

function confirmDelete({ label, origin, revokeUrl }: VaultEntry): void {
  const address = [revokeUrl, origin].find(isWebAddress);
  const provider = address
    ? h("a", { id: "revoke-link", href: address, target: "_blank", rel: "noreferrer" }, foreign(address))
    : foreign(origin);
  openDialog(["Delete ", foreign(label), "?"], {
    id: "secret-delete",
    fields: [
      callout(
        "warn",
        h("strong", {}, "Deleting revokes nothing."),
        " The secret works until you revoke it at ",
        provider,
        ".",
      ),
    ],
    submit: "Delete secret",
    tone: "danger",
    onSubmit: () => call("deleteSecret", label),
  });
}
