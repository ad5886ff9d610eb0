"""Setting a task on a cluster, applying saved files, and judging it."""
