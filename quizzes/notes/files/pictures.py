"""The pictures embedded in a file, and how its text refers to them."""

import re
from base64 import b64decode
from collections.abc import Iterable
from urllib.parse import unquote

from quizzes.notes.cards import Picture
from quizzes.notes.limits import MAX_PICTURE_BYTES, too_large

_MEDIA_TYPES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF.{4}WEBP",
}
_INLINE = re.compile(r"!\[([^\[\]\n]*)\]\(<?(data:[^\s()<>]*+)>?(?: \"[^\"\n]*\")?\)")
_TAG = re.compile(r"<img\b[^<>]{0,300}?\bsrc=[\"']{1,2}(data:[^\s\"'<>]*+)[^<>]*+>", re.IGNORECASE)
_REFERENCE = re.compile(r"!\[([^\[\]\n]*)\]\[([^\[\]\n]+)\]")
_DEFINITION = re.compile(r"^\[([^\[\]\n]+)\]: *<?(data:[^\s<>]*+)>?", re.MULTILINE)


def absent(description: str) -> str:
    """A picture that cannot be shown. The checks flag any image whose address is not a stored picture's."""
    return f"![{_tidy(description)}](absent)"


class Pictures:
    def __init__(self) -> None:
        self.by_digest: dict[str, Picture] = {}
        self._digests: dict[str, str | None] = {}
        self._size = 0

    def refer(self, description: str, source: str, chunks: Iterable[bytes]) -> str:
        """The Markdown for a picture. Its bytes are read only when its source is first met."""
        if source not in self._digests:
            self._digests[source] = self._store(chunks)
        digest = self._digests[source]
        return f"![{_tidy(description)}](/pictures/{digest})" if digest else absent(description)

    def refer_by_address(self, description: str, address: str) -> str:
        header, _, encoded = address.strip().partition(",")
        if not (header.startswith("data:") and header.endswith(";base64")):
            return absent(description)
        try:
            return self.refer(description, address, [b64decode(f"{unquote(encoded)}==")])
        except ValueError:
            return absent(description)

    def take_from_markdown(self, text: str) -> str:
        """The text with each data address replaced by a reference, and its lines where they were."""
        if "data:" not in text:
            return text
        defined = {label: self.refer_by_address("", address) for label, address in _DEFINITION.findall(text)}
        text = _REFERENCE.sub(
            lambda found: f"![{found[1]}{defined[found[2]][2:]}" if found[2] in defined else found[0],
            _DEFINITION.sub("", text),
        )
        text = _TAG.sub(lambda found: self.refer_by_address("", found[1]) + "\n" * found[0].count("\n"), text)
        return _INLINE.sub(lambda found: self.refer_by_address(found[1], found[2]), text)

    def _store(self, chunks: Iterable[bytes]) -> str | None:
        rest = iter(chunks)
        content = bytearray(next(rest, b""))
        media_type = next((name for name, start in _MEDIA_TYPES.items() if re.match(start, content)), None)
        if not media_type:
            return None
        for chunk in rest:
            content += chunk
            self._check_room(len(content))
        picture = Picture(bytes(content), media_type)
        digest = picture.digest
        if digest not in self.by_digest:
            self._check_room(len(content))
            self._size += len(content)
            self.by_digest[digest] = picture
        return digest

    def _check_room(self, size: int) -> None:
        if self._size + size > MAX_PICTURE_BYTES:
            raise too_large(f"{MAX_PICTURE_BYTES >> 20} MB of pictures")


def _tidy(description: str) -> str:
    return " ".join(re.sub(r"[\[\]|]", " ", description).split())[:200]
