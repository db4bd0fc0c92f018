# Not tried live. Written from https://docs.github.com/en/authentication/keeping-your-account-and-data-secure/managing-your-personal-access-tokens
version: 1
goal: >-
  Create a fine-grained GitHub personal access token named "{{name}}" that expires in {{days}} days.
  Repository access: {{repositories}}. Permissions: {{permissions}}, and no others.
start: https://github.com/settings/personal-access-tokens/new
inputs:
  name: drawbridge
  days: 30
  repositories: public repositories
  permissions: read-only
  label: github-token
capture:
  - what: the new token
    label: "{{label}}"
revoke: /settings/personal-access-tokens
