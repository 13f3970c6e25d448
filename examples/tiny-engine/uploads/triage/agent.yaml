backend: cli
fallbacks:
  - backend: sdk
tools: [Read]
prompt: Is proof.txt urgent?
