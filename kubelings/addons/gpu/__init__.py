"""Fake GPU cards, an exporter for them, and the reporter that judges any exporter."""
