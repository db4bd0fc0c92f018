import type { UiState } from "../../../shared/ui";
import { call } from "../../background";
import { button, field, filled, form, input, secretInput } from "../../kit/controls";
import { card, columns, foldedCard, h, row } from "../../kit/dom";
import { Feedback } from "../../kit/feedback";
import { display, group, part, shownIf, type View } from "../../kit/view";
import { newPassphrase, vaultDoor } from "../../parts/vault-door";
import { type Section, section } from "../section";
import { backupCard, backupReminder } from "./backup";
import { entriesCard } from "./entries";
import { providerCard } from "./provider";

const STATES = { none: "You have no vault yet", locked: "The vault is locked", unlocked: "The vault is unlocked" };

export function vaultSection(): Section {
  const provider = providerCard();
  const whileUnlocked = (element: HTMLElement) => shownIf<UiState>(element, ({ vault }) => vault.state === "unlocked");
  return section(
    "Secrets that agents can use without seeing them. Each use asks you first.",
    lockCard(),
    backupReminder(),
    entriesCard(),
    whileUnlocked(addCard()),
    backupCard(),
    group(provider.element, [provider, whileUnlocked(provider.element)]),
    whileUnlocked(passphraseCard()),
  );
}

function lockCard(): View<UiState> {
  const feedback = new Feedback();
  const status = display<string>(h("h2", { id: "vault-state", class: "grow" }), (text) => [text]);
  const lock = button("Lock vault", () => feedback.run(() => call("lockVault")));
  const door = vaultDoor();
  return group<UiState>(h("section", { class: "card" }, row(status.element, lock), door.element, feedback.element), [
    part(status, ({ vault }) => STATES[vault.state]),
    part(door, ({ vault }) => vault),
    shownIf(lock, ({ vault }) => vault.state === "unlocked"),
  ]);
}

function addCard(): HTMLElement {
  const label = input("secret-label", { required: true });
  const origin = input("secret-origin", { required: true, placeholder: "https://example.com" });
  const value = secretInput("secret-value");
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
      await call("addSecret", entry, value.value);
      return "Secret added.";
    },
  });
  return card("New secret", adder);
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
