"""Four real nodes in containers, made by the kind program."""
