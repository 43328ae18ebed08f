"""Generated blocks in Markdown: finding their directives, and replacing them and nothing else."""
