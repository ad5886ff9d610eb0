"""The error that blames a check's author, and never the learner."""


class CheckError(ValueError):
    """A check asks a question that has no answer, such as one about a misspelt kind."""
