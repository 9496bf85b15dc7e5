"""Without statistics SQLite takes a course to have ten questions, and reads them all to find one.

Fixed statistics give a small site the plans that it will need when it has grown. PostgreSQL keeps its own.
"""

from django.db import DEFAULT_DB_ALIAS, connections

from quizzes.models import Question

_ALL_ROWS = 1_000_000
# For each index, how many rows share a value in its first column, in its first two, and so on.
_ROWS_ALIKE: dict[tuple[str, ...], list[int]] = {
    ("course_id", "kind"): [50_000, 10_000, 200, 1],
    ("course_id", "id"): [50_000, 1],
    ("course_id", "subject"): [50_000, 4],
    ("course_id", "calculation"): [100, 1],
    ("concept_id",): [4],
    ("topic_id",): [400],
}


def plan_for_large_banks(using: str = DEFAULT_DB_ALIAS, **signal: object) -> None:
    """After each migration and restore, since a table that is made again loses its statistics."""
    connection, table = connections[using], Question._meta.db_table
    if connection.vendor != "sqlite" or table not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        # The first makes the table of statistics, and the second has this connection read it.
        cursor.execute("ANALYZE sqlite_master")
        cursor.execute("DELETE FROM sqlite_stat1 WHERE tbl = %s", [table])
        for name, index in connection.introspection.get_constraints(cursor, table).items():
            if index["index"] and (alike := _ROWS_ALIKE.get(tuple(index["columns"][:2]))):
                counts = [_ALL_ROWS, *alike, *alike[-1:] * (len(index["columns"]) - len(alike))]
                row = [table, name, " ".join(map(str, counts))]
                cursor.execute("INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", row)
        cursor.execute("ANALYZE sqlite_master")
