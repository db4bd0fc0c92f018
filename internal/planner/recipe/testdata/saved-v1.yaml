version: 1
goal: Create a token named ci
start: https://git.example/user/settings/applications
inputs:
  label: gitea-token
  token-name: ci
capture:
  - what: token
    label: '{{label}}'
triedLive: true
steps:
  - do: click
    role: button
    name: Generate New Token
    ifNeeded: true
  - do: type
    role: textbox
    name: Token Name
    text: '{{token-name}}'
  - do: check
    role: radio
    name: Read
    line: repository
  - do: click
    role: button
    name: Generate Token
  - do: capture
    role: secret
    name: token
    label: '{{label}}'
