backend: cli
tools: [Read]
prompt: Review proof.txt.
