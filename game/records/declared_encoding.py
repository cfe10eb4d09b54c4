"""The encoding that an SGF or a PGN file names in its header."""

import codecs
import re
from contextlib import suppress

_DECLARATION = re.compile(
    rb"\(\s*+;(?:\s*+[A-Z]{1,2}(?:\s*+\[[^\]]*+\])++)*?\s*+CA\s*+\[\s*+([\w-]{1,20})\s*+\]"
    rb'|^\[(?:Encoding|Charset) "([\w-]{1,20})"\]',
    re.MULTILINE,
)
_HEADER_BYTES = 4096
_CODE_PAGE = re.compile(r"cp(?:125|9[345]|8[567])|iso8859|iso2022|shift_jis|euc|gb|big5|koi8|mac-|tis")
# Programs name the standard, and then write Windows' larger form of it.
_AS_WRITTEN = {"iso8859-1": "cp1252", "shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949"}


def declared_encoding(head: bytes) -> str | None:
    """None for Unicode, which needs no declaring. An editor that saves a file as UTF-8 leaves its header as it was."""
    if not (found := _DECLARATION.search(head[:_HEADER_BYTES])) or _is_utf_8(head):
        return None
    with suppress(LookupError):
        name = codecs.lookup((found[1] or found[2]).decode()).name
        return _AS_WRITTEN.get(name, name) if _CODE_PAGE.match(name) else None
    return None


def _is_utf_8(head: bytes) -> bool:
    return not head.isascii() and "\ufffd" not in head.decode(errors="replace")[:-1]
