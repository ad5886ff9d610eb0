"""Scrolling text and JSON lines."""
