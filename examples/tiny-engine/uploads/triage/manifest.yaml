name: triage
