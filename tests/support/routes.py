import re

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix=""):
    """Every path of the site, with each parameter as its name."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:(\w+)>", r"\1", str(each.pattern))
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
