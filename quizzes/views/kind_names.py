from django.utils.translation import gettext_lazy as _

KIND_NAMES = {
    "choice": _("Multiple choice"),
    "numeric": _("Numeric"),
    "parts": _("Three-part problems"),
    "multiple": _("Select all that apply"),
    "true_false": _("True or false"),
    "short": _("Short answer"),
    "cloze": _("Fill the gaps"),
    "matching": _("Matching"),
    "ordering": _("Ordering"),
    "essay": _("Essay"),
}
