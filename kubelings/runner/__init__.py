"""Start, apply, check and reset; and the watch loop, which emits events."""
