# Not tried live. Written from https://platform.claude.com/docs/get-api-key
version: 1
goal: >-
  Create a Claude API key named "{{name}}", linked to my own account, for {{workspace}}.
  Keep the expiration that is offered.
start: https://platform.claude.com/settings/keys
inputs:
  name: drawbridge
  workspace: the default workspace
  label: anthropic-key
capture:
  - what: the new key
    label: "{{label}}"
revoke: /settings/keys
