"""`query_log.py FILE serve …` is `tablee serve …`, which also appends each of its queries to FILE."""

import sys
from pathlib import Path

from django.db.backends.signals import connection_created

from sheets.cli import main


def log_query(execute, sql, params, many, context):
    with Path(sys.argv[1]).open("a") as log:
        log.write(" ".join(sql.split()) + "\n")
    return execute(sql, params, many, context)


def watch(connection, **_):
    if log_query not in connection.execute_wrappers:
        connection.execute_wrappers.append(log_query)


if __name__ == "__main__":
    connection_created.connect(watch)
    main(sys.argv[2:])
