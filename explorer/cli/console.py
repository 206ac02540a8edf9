"""Printing where the encoding lacks a symbol, as Windows-1252 does when output is redirected."""

import codecs
import io
import sys
import unicodedata

# The rest are spelled from their Unicode names.
_SPELLINGS = {
    "∞": "infinity",
    "≤": "<=",
    "≥": ">=",
    "≈": "~",
    "±": "+/-",
    "×": "x",
    "→": "->",
    **dict.fromkeys("−–—·", "-"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
}


def spelled(symbol: str) -> str:
    """
    >>> [spelled(symbol) for symbol in "ε∞₂ő温"]
    ['epsilon', 'infinity', '2', 'o', '<U+6E29>']
    """
    name = unicodedata.name(symbol, "")
    if name.startswith("GREEK") and " LETTER " in name:
        return name.split(" LETTER ")[1].split()[0].lower()
    plain = unicodedata.normalize("NFKD", symbol).encode("ascii", "ignore").decode()
    return _SPELLINGS.get(symbol) or plain or f"<U+{ord(symbol):04X}>"


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(spelled, error.object[error.start : error.end])), error.end


def spell_out_symbols() -> None:
    codecs.register_error("spell", _spell)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")
