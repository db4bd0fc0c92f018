import type { UiState, VaultEntry } from "../../../shared/ui";
import { call } from "../../background";
import { button, field, filled, form, input, secretInput } from "../../kit/controls";
import { card, columns, foldedCard, h, row } from "../../kit/dom";
import { clearFeedback, Feedback } from "../../kit/feedback";
import { display, group, onChange, part, shownIf, type View } from "../../kit/view";
import { newPassphrase, vaultDoor } from "../../parts/vault-door";
import { type Section, section } from "../section";
import { asideCard, forgotButton } from "./aside";
import { backupCard, backupReminder } from "./backup";
import { entriesCard } from "./entries";
import { providerCard } from "./provider";
import { settleLabel } from "./replace";

const STATES = { none: "You have no vault yet", locked: "The vault is locked", unlocked: "The vault is unlocked" };

export function vaultSection(): Section {
  const whileUnlocked = (view: View<UiState>) =>
    group(view.element, [view, shownIf<UiState>(view.element, ({ vault }) => vault.state === "unlocked")]);
  const view = section(
    "Secrets that agents can use without seeing them. Each use asks you first.",
    lockCard(),
    backupReminder(),
    entriesCard(),
    whileUnlocked(addCard()),
    backupCard(),
    asideCard(),
    whileUnlocked(providerCard()),
    whileUnlocked(group(passphraseCard(), [])),
  );
  // "Stored" and "Restored" would speak of a vault that has since been set aside.
  const startOver = onChange<boolean>((isGone) => isGone && clearFeedback(view.element));
  return {
    element: view.element,
    update(state) {
      view.update(state);
      startOver(state.vault.state === "none");
    },
  };
}

function lockCard(): View<UiState> {
  const feedback = new Feedback();
  const status = display<string>(h("h2", { id: "vault-state", class: "grow" }), (text) => [text]);
  const lock = button("Lock vault", () => feedback.run(() => call("lockVault")));
  const door = vaultDoor();
  const forgot = forgotButton();
  const parts = [row(status.element, lock), door.element, forgot.element, feedback.element];
  return group<UiState>(h("section", { class: "card" }, ...parts), [
    forgot,
    part(status, ({ vault }) => STATES[vault.state]),
    part(door, ({ vault }) => vault),
    shownIf(lock, ({ vault }) => vault.state === "unlocked"),
  ]);
}

/** A key of several lines stays as it was pasted. A single line loses the line break that was copied with it. */
function pasted(text: string): string {
  return text.trim().includes("\n") ? text : text.replaceAll("\n", "");
}

function addCard(): View<UiState> {
  let entries: VaultEntry[] = [];
  const label = input("secret-label", { required: true });
  const origin = input("secret-origin", { required: true, placeholder: "https://example.com" });
  const value = h("textarea", {
    id: "secret-value",
    class: "masked",
    rows: 1,
    required: true,
    autocomplete: "off",
    spellcheck: "false",
  });
  const revokeUrl = input("secret-revoke-url", { type: "url" });
  const adder = form({
    id: "secret-add",
    fields: [
      columns(field("Label", label), field("The only origin it is for", origin)),
      columns(field("Value", value), field("Where to revoke it (optional)", revokeUrl)),
    ],
    submit: "Add secret",
    tone: "primary",
    async onSubmit() {
      const entry = { label: label.value.trim(), origin: origin.value.trim(), revokeUrl: filled(revokeUrl) };
      const whenTaken = await settleLabel(entry.label, entries);
      return `Stored as ${await call("addSecret", entry, pasted(value.value), whenTaken)}.`;
    },
  });
  return {
    element: card("New secret", adder),
    update({ vault }) {
      entries = vault.entries;
    },
  };
}

function passphraseCard(): HTMLElement {
  const current = secretInput("passphrase-current");
  const next = newPassphrase("passphrase-next", "New passphrase");
  const changer = form({
    id: "passphrase-change",
    fields: [field("Current passphrase", current), next.element],
    submit: "Change passphrase",
    async onSubmit() {
      await call("changePassphrase", current.value, next.read());
      return "Passphrase changed. Earlier backups still need the old one.";
    },
  });
  return foldedCard("Passphrase", changer);
}
