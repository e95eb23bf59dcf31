"""Reads typed values. Each reader raises ValueError with a message that completes "key: ..."."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import TypeVar

from arena.reading.files import size_text
from arena.reading.suggest import quoted, suggestion

T = TypeVar("T")
Reader = Callable[[object], T]

_NUMBER = r"[-+]?(?:\d{1,100}(?:\.\d{0,100})?|\.\d{1,100})(?:e[-+]?\d{1,2})?"
_GROUPED = re.compile(r"\b[1-9]\d{0,2}(?:[,_ '’\xa0\u202f]\d{3})+(?!\d)")
_SECONDS = {
    **dict.fromkeys(("ms", "msec", "millisecond", "milliseconds"), Decimal("0.001")),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), Decimal(1)),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), Decimal(60)),
    **dict.fromkeys(("h", "hr", "hour", "hours"), Decimal(3600)),
}
_BYTES = {
    prefix + ending: Decimal(1024**power)
    for power, prefix in enumerate("kmgt", 1)
    for ending in ("", "b", "i", "ib")
}
_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def text(value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError("needs a single value. If the brackets or colon are part of it, put it in quotes.")
    if value is None or not str(value).strip():
        raise ValueError("has no value. Give one, or remove the key.")
    return str(value).strip()


def optional(read: Reader[T]) -> Reader[T | None]:
    return lambda value: None if value in (None, "", "~", "null", "Null", "NULL") else read(value)


def flag(value: object) -> bool:
    typed = text(value)
    if typed.lower() not in _FLAGS:
        raise ValueError(f"must be true or false, not {quoted(typed)}.")
    return _FLAGS[typed.lower()]


def choice(*options: str) -> Reader[str]:
    def read(value: object) -> str:
        typed = text(value)
        if typed.lower() not in options:
            raise ValueError(f"cannot be {quoted(typed)}. {suggestion(typed, options)}")
        return typed.lower()

    return read


def whole(low: float | None = None, high: float | None = None) -> Reader[int]:
    def read(value: object) -> int:
        typed = text(value)
        amount = _decimal(_ungrouped(typed))
        # `1.000` is one in London and a thousand in Berlin.
        if amount is None or amount != int(amount) or re.fullmatch(r"\d+\.000", typed):
            raise ValueError(f"must be a whole number, not {quoted(typed)}.")
        _check_range(typed, amount, low, high, "{:,}".format)
        return int(amount)

    return read


def number(low: float | None = None, high: float | None = None) -> Reader[float]:
    def read(value: object) -> float:
        typed = text(value)
        if (amount := _decimal(typed)) is None:
            raise ValueError(f"must be a number such as 2 or 0.5, not {quoted(typed)}.")
        _check_range(typed, amount, low, high, "{:,}".format)
        return float(amount)

    return read


def duration(low: float, high: float) -> Reader[float]:
    """In seconds."""

    def read(value: object) -> float:
        amount = _measure(text(value), _SECONDS, "s", "ms", example="500ms, 1.5s or 2min")
        _check_range(text(value), amount, low, high, _duration_text)
        return float(amount)

    return read


def size(low: int, high: int) -> Reader[int]:
    """In bytes. Every unit is a power of 1024."""

    def read(value: object) -> int:
        amount = _measure(text(value), _BYTES, "MB", "GB", example="512MB or 2GB")
        _check_range(text(value), amount, low, high, lambda bound: size_text(int(bound)))
        return int(amount)

    return read


def _ungrouped(typed: str) -> str:
    return _GROUPED.sub(lambda match: re.sub(r"\D", "", match[0]), typed)


def _decimal(typed: str) -> Decimal | None:
    return Decimal(typed) if re.fullmatch(_NUMBER, typed, re.IGNORECASE) else None


def _measure(typed: str, units: dict[str, Decimal], *likely: str, example: str) -> Decimal:
    match = re.fullmatch(rf"({_NUMBER})\s*([a-z]*)", typed.lower())
    if match and match[2] in units:
        return Decimal(match[1]) * units[match[2]]
    if match and not match[2]:
        if Decimal(match[1]) == 0:
            return Decimal(0)
        raise ValueError(f"needs a unit. Write {' or '.join(quoted(typed + unit) for unit in likely)}.")
    comma = " Use a point for decimals, and no comma." if "," in typed else ""
    raise ValueError(f"must be like {example}, not {quoted(typed)}.{comma}")


def _duration_text(seconds: float) -> str:
    for unit, length in (("h", 3600), ("s", 1), ("ms", 0.001)):
        if seconds >= length:
            return f"{seconds / length:g}{unit}"
    return "0s"


def _check_range(
    typed: str, amount: Decimal, low: float | None, high: float | None, show: Callable[[float], str]
) -> None:
    bounds = [
        f"{word} {show(bound)}" for word, bound in (("at least", low), ("at most", high)) if bound is not None
    ]
    if (low is not None and float(amount) < low) or (high is not None and float(amount) > high):
        raise ValueError(f"must be {' and '.join(bounds)}, not {quoted(typed)}.")
