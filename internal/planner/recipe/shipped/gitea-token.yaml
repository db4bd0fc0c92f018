# The controls are those of Gitea 1.25 in English.
version: 1
goal: Create a Gitea access token named "{{name}}" that can read repositories and nothing else.
start: /user/settings/applications
inputs:
  name: drawbridge
  label: gitea-token
capture:
  - what: the new token
    label: "{{label}}"
revoke: /user/settings/applications
triedLive: true
steps:
  # The form is open only while the account has no token.
  - {do: click, role: button, name: Generate New Token, ifNeeded: true}
  - {do: type, role: textbox, name: Token Name, text: "{{name}}"}
  - {do: check, role: radio, name: Read, line: repository}
  - {do: click, role: button, name: Generate Token}
  - {do: capture, role: secret, name: token, label: "{{label}}"}
