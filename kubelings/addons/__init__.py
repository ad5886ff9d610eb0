"""Add-ons: the protocol, the registry, and a folder for each of ours."""
