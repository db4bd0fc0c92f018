import type { UiState } from "../../../shared/ui";
import { call } from "../../background";
import { field, form, input, secretInput } from "../../kit/controls";
import { callout, columns, h, hint } from "../../kit/dom";
import { clearFeedback } from "../../kit/feedback";
import { chosenText } from "../../kit/files";
import { datedName, saveFile } from "../../kit/save";
import { onChange, shownIf, type View } from "../../kit/view";
import { viewCard } from "../section";

export function backupReminder(): View<UiState> {
  const element = callout(
    "warn",
    h("strong", {}, "Some secrets are in no backup."),
    " They are lost if this extension or profile is removed. Download a backup below.",
  );
  element.id = "backup-reminder";
  return shownIf(element, ({ vault }) => vault.entries.length > 0 && !vault.backedUp);
}

export function backupCard(): View<UiState> {
  const save = form({
    id: "backup",
    fields: [],
    submit: "Download backup",
    async onSubmit() {
      const text = await call("backUpVault");
      await saveFile(datedName("vault", "json"), new Blob([text], { type: "application/json" }));
      await call("backupSaved", text);
      return "Backup saved.";
    },
  });

  const file = input("restore-file", { type: "file", required: true });
  const passphrase = secretInput("restore-passphrase");
  const restore = form({
    id: "restore",
    fields: [columns(field("Backup to restore", file), field("Its passphrase", passphrase))],
    submit: "Restore backup",
    onSubmit: async () => call("restoreVault", (await chosenText(file)) ?? "", passphrase.value),
  });

  const dropSaved = onChange<boolean>((backedUp) => backedUp || clearFeedback(save));
  const saver: View<UiState> = {
    element: save,
    update({ vault }) {
      save.hidden = vault.state !== "unlocked";
      dropSaved(vault.backedUp);
    },
  };

  return viewCard(
    "Backup",
    hint("A backup is encrypted with your passphrase, and restores in any browser that has Drawbridge."),
    saver,
    restore,
  );
}
