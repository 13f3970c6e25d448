tools: [Read]
prompt: What does proof.txt say?
