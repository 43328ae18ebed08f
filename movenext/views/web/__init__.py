"""The stepper in a browser: the playground (`server`), and one self-contained file (`page.export`)."""
