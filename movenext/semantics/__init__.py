"""Types, symbols and the bound tree. Data only."""
