"""The error that users see in place of a traceback."""


class TriageError(Exception):
    """Bad input or a refused action. The message names the file, the cause and the next step."""


def os_reason(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()
