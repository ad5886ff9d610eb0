"""Drills: loading faults and systems, composing a drill from a seed, and judging it."""
