"""The offline kit: one file that makes a machine ready with no network."""
