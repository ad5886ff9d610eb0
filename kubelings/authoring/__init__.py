"""Tools for course authors: proving exercises and scaffolding new ones."""
