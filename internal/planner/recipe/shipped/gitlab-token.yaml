# Not tried live. Written from https://docs.gitlab.com/ee/user/profile/personal_access_tokens
version: 1
goal: >-
  Create a GitLab personal access token named "{{name}}" with the scopes {{scopes}} and no others.
  If there is a choice of kinds, choose a legacy token. Keep the expiry date that is offered.
start: https://gitlab.com/-/user_settings/personal_access_tokens
inputs:
  name: drawbridge
  scopes: read_repository
  label: gitlab-token
capture:
  - what: the new token
    label: "{{label}}"
revoke: /-/user_settings/personal_access_tokens
