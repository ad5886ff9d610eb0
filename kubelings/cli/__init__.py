"""Typer commands: parse, call the runner, print."""
