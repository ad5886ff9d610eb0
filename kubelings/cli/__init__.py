"""Typer commands: they parse, call the layers below, and print."""
