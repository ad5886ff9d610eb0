"""The readiness add-on. These modules run in pods; `host` installs them."""
