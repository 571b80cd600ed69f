"""The words in a move's name."""

from playertwo.runtimes.portable.native import codes_of, text_of

_ZERO, _NINE = 48, 57
_CAPITAL_A, _CAPITAL_Z, _SMALL_A, _SMALL_Z, _LAST_ASCII = 65, 90, 97, 122, 127


def words_of(name: str) -> list[str]:
    """Its runs of letters, and of digits."""
    codes, start = codes_of(name), 0
    words: list[str] = []
    for index in range(1, len(codes) + 1):
        if index == len(codes) or _class_of(codes[index]) != _class_of(codes[start]):
            if _class_of(codes[start]):
                words.append(text_of(codes[start:index]))
            start = index
    return words


def number_in(word: str) -> int:
    """What its first nine digits say; or -1, for a word of letters."""
    number = 0
    for code in codes_of(word)[:9]:
        if not _ZERO <= code <= _NINE:
            return -1
        number = 10 * number + code - _ZERO
    return number


def _class_of(code: int) -> str:
    if _ZERO <= code <= _NINE:
        return "digit"
    is_letter = _CAPITAL_A <= code <= _CAPITAL_Z or _SMALL_A <= code <= _SMALL_Z
    return "letter" if is_letter or code > _LAST_ASCII else ""
