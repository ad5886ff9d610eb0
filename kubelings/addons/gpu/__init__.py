"""The GPU add-on. These modules run in pods; `host` installs and drives them."""
