"""Load reports side by side, in the terminal and as SVG."""
