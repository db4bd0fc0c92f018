// The hidden page through which a service worker, which has no document, reaches the clipboard.

chrome.runtime.onMessage.addListener((message: { write?: string }, sender, respond) => {
  // A content script has a tab, and no business here.
  if (sender.tab) return;
  const field = document.body.appendChild(document.createElement("textarea"));
  field.value = message.write ?? "";
  field.focus();
  field.select();
  document.execCommand(message.write === undefined ? "paste" : "copy");
  respond(field.value);
});
