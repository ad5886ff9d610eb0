# Write the manifest of your pod here. Lines that begin with # are comments.
