# The name of the object that owns pod cache, before you change anything.
owner:
