"""Pure functions over API dicts: which nodes fit a pod, why not, and what the scheduler said."""
