from django.db import models


class Replay(models.Model):
    """The answer to an API request that came with an `Idempotency-Key`."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A digest of the token and the key.")
    request = models.CharField(max_length=64, help_text="A digest of the path and the body.")
    status = models.PositiveSmallIntegerField(null=True, help_text="Null while it is being answered.")
    content_type = models.CharField(max_length=200, blank=True)
    content = models.BinaryField(default=b"")
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)
