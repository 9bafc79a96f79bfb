# This wheel lacks a package that its title writer imports, and does not boot with that entry on.
- id: session-title-llm
  disabled: true
