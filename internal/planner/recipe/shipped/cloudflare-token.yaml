# Not tried live. Written from https://developers.cloudflare.com/fundamentals/api/get-started/create-token/
version: 1
goal: >-
  Create a Cloudflare user API token named "{{name}}" with the permissions {{permissions}} and no others.
  Continue to the summary, and create the token there.
start: https://dash.cloudflare.com/profile/api-tokens
inputs:
  name: drawbridge
  permissions: Workers AI Read and Workers AI Edit on the account
  label: cloudflare-token
capture:
  - what: the new token
    label: "{{label}}"
revoke: /profile/api-tokens
