"""Workshops: the class server, its board, and the learner-side sync."""
