"""The LMSs that this site trusts, and how the two know each other."""

from django.conf import settings
from django.db import models

from quizsite.lms.lti.addresses import host_of


class ToolKey(models.Model):
    """The newest signs. Older ones stay published for a while, for messages that are on their way."""

    private_pem = models.TextField()
    public_pem = models.TextField()
    public_jwk = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)
    published_until = models.DateTimeField(null=True)


class RegistrationLink(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class Platform(models.Model):
    """One registration of this site with an LMS."""

    name = models.CharField(max_length=100)
    issuer = models.CharField(max_length=255)
    client_id = models.CharField(max_length=255)
    deployments = models.JSONField(default=list)
    # Of launches that were otherwise in order, so that the owner can accept them.
    refused_deployments = models.JSONField(default=list)
    login_url = models.CharField(max_length=500)
    token_url = models.CharField(max_length=500)
    token_audience = models.CharField(max_length=500, blank=True)
    keys_url = models.CharField(max_length=500)
    keys = models.JSONField(default=list)
    keys_asked_at = models.DateTimeField(null=True)
    is_active = models.BooleanField(default=True)
    # After it failed to answer, so that its courses do not each keep a worker waiting.
    rests_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="each_registration_once")]

    @property
    def addresses(self) -> list[str]:
        return [self.issuer, self.login_url, self.token_url, self.keys_url]

    def is_own(self, url: str) -> bool:
        """The owner has vouched for these hosts, so they may be on a private network."""
        return host_of(url) in map(host_of, self.addresses)


class Identity(models.Model):
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_user_to_a_subject")]


class Launch(models.Model):
    """A message that was accepted. It is kept for longer than its nonce is good, so it cannot come again."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    nonce = models.CharField(max_length=64, unique=True)
    ticket_digest = models.CharField(max_length=64, unique=True)
    # As JSON, in which any character can be stored. Empty once the ticket is spent.
    claims = models.TextField(blank=True)
    created_at = models.DateTimeField(db_index=True)
