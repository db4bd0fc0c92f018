# Not tried live. Written from https://nango.dev/docs/api-integrations/openai/connect
version: 1
goal: >-
  Create a new OpenAI secret key named "{{name}}" in {{project}}.
start: https://platform.openai.com/api-keys
origins: [https://auth.openai.com]
inputs:
  name: drawbridge
  project: the default project
  label: openai-key
capture:
  - what: the new key
    label: "{{label}}"
revoke: /api-keys
