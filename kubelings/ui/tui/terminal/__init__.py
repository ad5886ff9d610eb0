"""A terminal to run the shell in. Nothing here knows about Textual."""
