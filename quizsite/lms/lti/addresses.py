"""An LMS's addresses, which may have a query already."""

from urllib.parse import urlencode, urlsplit


def with_query(url: str, **query: object) -> str:
    parts = urlsplit(url)
    return parts._replace(query="&".join(filter(None, [parts.query, urlencode(query)]))).geturl()


def host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
