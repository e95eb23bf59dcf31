"""Validates one YAML mapping against a pydantic model, and places each error on its line."""

from collections.abc import Mapping
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from arena.reading.document import Node
from arena.reading.problems import Problems
from arena.reading.suggest import closest, quoted, suggestion


class Section(BaseModel):
    """Every field has a default, which stands in for a bad value so that checking can go on."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    # Advice for keys that are no misspelling: they belong elsewhere, or have another name here.
    advice: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def known(cls) -> list[str]:
        """Its keys, as a user writes them."""
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def read(cls, node: Node, problems: Problems) -> Self:
        given = node.plain()
        if not isinstance(given, dict):
            problems.add(node.line, f"expected `key: value` lines, with keys from: {', '.join(cls.known())}.")
            return cls()
        try:
            return cls.model_validate(given)
        except ValidationError as failure:
            errors = failure.errors()
        for error in errors:
            key = str(error["loc"][0])
            del given[key]
            if error["type"] == "extra_forbidden":
                problems.add(node.line_of(key), f"unknown key {quoted(key)}. {cls._advice_for(key)}")
            else:
                problems.add(node.line_of(key), f"`{key}` {error['msg'].removeprefix('Value error, ')}")
        return cls.model_validate(given)

    @classmethod
    def _advice_for(cls, key: str) -> str:
        known = key if key in cls.advice else closest(key, [*cls.known(), *cls.advice])
        return cls.advice.get(known or "") or suggestion(key, cls.known())
