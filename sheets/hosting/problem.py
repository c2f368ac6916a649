class Problem(Exception):
    """Something that the host can put right. The command line shows it as one line, with no traceback."""
