"""Corpora in, published models out. `tiji-train` is the command."""
