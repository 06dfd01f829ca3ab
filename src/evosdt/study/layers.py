"""YAML laid over YAML: reading, overriding, validating and comparing nested settings."""

import difflib
import reprlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.constructor import DuplicateKeyError

from evosdt.errors import InputError

MAX_BYTES = 200_000
Layer = dict[str, Any]
_Model = TypeVar("_Model", bound=BaseModel)


def parse(text: str | bytes, origin: str) -> Any:
    """The value of some YAML; `origin` names it in errors."""
    try:
        return YAML(typ="safe", pure=True).load(text)
    except DuplicateKeyError as error:
        key = str(error.problem).partition(" with value")[0].removeprefix("found duplicate key ")
        line = error.problem_mark.line + 1
        raise InputError(f"{origin}, line {line}: the key {key} is repeated; keep one") from None
    except (YAMLError, ValueError, TypeError, RecursionError) as error:
        raise InputError(f"{origin} is not valid YAML in UTF-8: {error}") from None


def read(path: Path) -> Layer:
    """The settings in a YAML file."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than the {MAX_BYTES:,} bytes that a study file may have")
    layer = parse(path.read_bytes(), str(path))
    if not isinstance(layer, dict | None):
        raise InputError(f"{path} must hold `key: value` lines, such as `runs: 3`")
    return layer or {}


def assignment(setting: str) -> tuple[str, Any]:
    """The dotted key and the value of a `--set`."""
    key, equals, value = setting.partition("=")
    if not equals or not key.strip():
        raise InputError(f"--set {setting}: write KEY=VALUE, such as evolution.generations=2000")
    return key.strip(), parse(value, f"--set {setting}")


def nest(key: str, value: Any) -> Layer:
    """The layer that holds one value under a dotted key."""
    first, dot, rest = key.partition(".")
    return {first: nest(rest, value) if dot else value}


def overlay(base: Mapping[str, Any], layer: Mapping[Any, Any], where: str = "") -> Layer:
    """`base` with the values of `layer`. Sections merge, lists are replaced, and keys match in any case."""
    merged, seen = dict(base), set()
    for written, value in layer.items():
        key = str(written).lower() if str(written).lower() in base else str(written)
        if key in seen:
            raise InputError(f"the key {where}{key} is repeated; keep one")
        seen.add(key)
        if isinstance(base.get(key), dict) and (value is None or isinstance(value, dict)):
            value = overlay(base[key], value or {}, f"{where}{key}.")
        merged[key] = value
    return merged


def flatten(layer: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value under its dotted key."""
    for key, value in layer.items():
        if isinstance(value, dict) and value:
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def differences(base: Mapping[str, Any], other: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The keys of `base` that have another value in `other`."""
    theirs = dict(flatten(other))
    return [{"key": key, "from": value, "to": theirs[key]} for key, value in flatten(base) if theirs[key] != value]


def validated(model: type[_Model], layer: Layer, known: Mapping[str, Any], where: str = "") -> _Model:
    """`layer` as a `model`, or an error that names each bad key. Suggestions come from the keys of `known`."""
    try:
        return model.model_validate(layer)
    except ValidationError as failure:
        keys = [key for key, _ in flatten(known)] + list(known)
        problems = (_explain(error, keys, where) for error in failure.errors()[:10])
        raise InputError("\n".join(problems)) from None


def _explain(error: Any, keys: list[str], where: str) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        if "." in str(error["loc"][-1]):
            return f"{where}{key}: unknown key; in a file, indent each part under the one before it"
        misplaced = [known for known in keys if known.endswith(f".{error['loc'][-1]}")]
        near = misplaced or difflib.get_close_matches(key, keys, n=1)
        return f"{where}{key}: unknown key; " + (f"did you mean {near[0]}?" if near else "see config/paper.yaml")
    if error["type"] in ("value_error", "missing"):
        return f"{where}{key}: {error['msg'].removeprefix('Value error, ')}"
    wanted = "should be a section of `key: value` lines" if error["type"] == "model_type" else error["msg"]
    return f"{where}{key}: {wanted.removeprefix('Input ')}, not {reprlib.repr(error['input'])}"
