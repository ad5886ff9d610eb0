"""The watch loop, with what feeds it and what it emits."""
