# A block can depend on any .cs file, so a change to either kind of file looks at all the Markdown.
- id: movenext-docs
  name: movenext docs
  description: Refresh the diagrams, lowered code and explanations that are generated in Markdown.
  entry: movenext docs
  args: ["."]
  language: python
  files: '\.(md|markdown|cs|svg)$'
  pass_filenames: false
- id: movenext-docs-check
  name: movenext docs --check
  description: Fail, with a diff, if a generated block in Markdown is stale.
  entry: movenext docs --check
  args: ["."]
  language: python
  files: '\.(md|markdown|cs|svg)$'
  pass_filenames: false
