import type { VaultSummary } from "../../shared/ui";
import { call } from "../background";
import { field, form, secretInput } from "../kit/controls";
import { columns, h, hint } from "../kit/dom";
import { list, type View } from "../kit/view";

/** The form that creates or unlocks the vault. It is gone, with what was typed, while the vault is unlocked. */
export function vaultDoor(): View<VaultSummary> {
  const forms = list<VaultSummary["state"]>(h("div"), {
    row: (state) => (state === "none" ? createForm() : unlockForm()),
  });
  return {
    element: forms.element,
    update({ state }) {
      forms.element.hidden = state === "unlocked";
      forms.update(state === "unlocked" ? [] : [state]);
    },
  };
}

/** A new passphrase is typed twice, because a typing error would lock the user out for good. */
export function newPassphrase(id: string, label: string): { element: HTMLElement; read(): string } {
  const first = secretInput(id);
  const second = secretInput(`${id}-repeat`);
  return {
    element: columns(field(label, first), field("Repeat it", second)),
    read() {
      if (first.value !== second.value) {
        throw new Error("The two passphrases differ.");
      }
      return first.value;
    },
  };
}

function createForm(): HTMLElement {
  const passphrase = newPassphrase("vault-new-passphrase", "New vault passphrase");
  return form({
    id: "vault-create",
    fields: [passphrase.element, hint("Nobody can recover a lost passphrase.")],
    submit: "Create vault",
    tone: "primary",
    onSubmit: () => call("createVault", passphrase.read()),
  });
}

function unlockForm(): HTMLElement {
  const passphrase = secretInput("vault-passphrase");
  return form({
    id: "vault-unlock",
    fields: [field("Passphrase to unlock the vault", passphrase)],
    submit: "Unlock",
    tone: "primary",
    inline: true,
    onSubmit: () => call("unlockVault", passphrase.value),
  });
}
