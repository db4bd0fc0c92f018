# The controls are those of Gitea 1.25 in English. The client's id is no secret, and stays on the page.
version: 1
goal: Register a Gitea OAuth2 application named "{{name}}" that redirects to {{redirect-uri}}.
start: /user/settings/applications
inputs:
  name: drawbridge
  redirect-uri: http://127.0.0.1/
  confidential: true
  label: gitea-client-secret
capture:
  - what: the client secret
    label: "{{label}}"
revoke: /user/settings/applications
triedLive: true
steps:
  - {do: click, role: button, name: Create a new OAuth2 Application, ifNeeded: true}
  - {do: type, role: textbox, name: Application Name, text: "{{name}}"}
  - do: type
    role: textbox
    name: Redirect URIs. Please use a new line for every URI.
    text: "{{redirect-uri}}"
  - do: check
    role: checkbox
    name: >-
      Confidential Client. Select for apps that keep the secret confidential, such as web apps.
      Do not select for native apps, including desktop and mobile apps.
    checked: "{{confidential}}"
  - {do: click, role: button, name: Create Application}
  - {do: capture, role: textbox, name: Client Secret, label: "{{label}}"}
