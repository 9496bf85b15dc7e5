from django.db import connection

from quizzes.services.batches import batches


def test_a_bulk_write_gives_way_only_while_others_write(transactional_db):
    other, sizes = connection.copy(), []
    for batch in batches(range(230), rows=50):
        sizes.append(len(batch))
        if len(sizes) in (2, 3):
            with other.cursor() as cursor:
                cursor.execute("INSERT INTO grading_heartbeat (at) VALUES ('2027-01-01 00:00:00')")
    other.close()
    # PostgreSQL has many writers.
    assert sizes == ([50, 50, 10, 10, 50, 50, 10] if connection.vendor == "sqlite" else [50, 50, 50, 50, 30])
