"""Results as terminal text. Colour is in the text, and `click.echo` strips it for a pipe."""
