- id: movenext
  name: movenext check
  description: Finds async deadlocks and other faults in C#, by running it on a modeled runtime.
  entry: movenext check
  language: python
  files: \.(cs|razor)$
  require_serial: true
