import hashlib
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from quizzes.models.course import STAND_IN_PREFIX

DEMO_PREFIX = "demo-"
LMS_PREFIX = "lms-"


def digest(secret: str) -> str:
    """Tokens and invitations are long and random, so a fast hash is enough to store them."""
    return hashlib.sha256(secret.encode()).hexdigest()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))


class User(AbstractBaseUser):
    username = models.CharField(
        _("user name"),
        max_length=150,
        unique=True,
        validators=[UnicodeUsernameValidator()],
        error_messages={"unique": _("This user name is taken. If it is yours, sign in instead.")},
    )
    name = models.CharField(_("your name"), max_length=150, blank=True)
    email = models.EmailField(_("e-mail address"), blank=True)
    is_email_confirmed = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    is_owner = models.BooleanField(default=False)
    can_teach = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    # Set for a request whose token is limited to one course.
    only_course_id: int | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["is_owner"], condition=Q(is_owner=True), name="one_owner")
        ]

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def confirmed_email(self) -> str:
        return self.email if self.is_email_confirmed else ""

    @property
    def is_stand_in(self) -> bool:
        """It holds a rostered student's place and records until they claim them. Nobody signs in to it."""
        return self.username.startswith(STAND_IN_PREFIX)

    @property
    def is_from_lms(self) -> bool:
        """It has no password, and is signed in to only by a launch."""
        return self.username.startswith(LMS_PREFIX)

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalise the first letter.
        return super().normalize_username(username).lower()


class Invitation(models.Model):
    """A link that works once, and makes an instructor or the site's owner."""

    digest = models.CharField(max_length=64, unique=True)
    makes_owner = models.BooleanField(default=False)
    label = models.CharField(max_length=150, blank=True)
    expires_at = models.DateTimeField()


class LinkPurpose(models.TextChoices):
    CLAIM_PLACE = "claim_place"
    RESET_PASSWORD = "reset_password"
    CONFIRM_EMAIL = "confirm_email"


class PersonalLink(models.Model):
    """A link that works once, for one account."""

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=20, choices=LinkPurpose)
    user = models.ForeignKey(User, models.CASCADE, related_name="links")
    mailed_to = models.EmailField(blank=True, help_text="Empty if anyone but its reader has seen it.")
    issuer = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    # So that it ends with any change of password, whoever makes it.
    password_digest = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(db_index=True)


class Token(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100, blank=True)
    # No foreign key, since courses refer to this app. If the course is gone, the token opens nothing.
    course_id = models.BigIntegerField(null=True)
    is_read_only = models.BooleanField(default=False)
    expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, help_text="To within an hour.")

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()
