"""From YAML text to values, refusing what would be misread."""

from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from evosdt.errors import InputError

MAX_VALUES = 100_000  # with aliases written out: a few lines of them can stand for billions
_MERGE, _TEXT = "tag:yaml.org,2002:merge", "tag:yaml.org,2002:str"
_NO_BREAK_SPACE = "\xa0"  # comes with text copied from a web page, and is no space to YAML


def parse(text: str | bytes, origin: str) -> Any:
    """The value of some YAML, whose keys stay the text that was typed. `origin` names it in errors."""
    yaml = YAML(typ="safe", pure=True)
    try:
        root = yaml.compose(text)
        for node in _written_out(root, origin):
            _check(node, origin)
        return root and yaml.constructor.construct_document(root)
    except InputError:
        raise
    except MarkedYAMLError as error:
        mark, problem = error.problem_mark, ", ".join(filter(None, (error.context, error.problem)))
        spaces = {"\t", _NO_BREAK_SPACE} & set(mark.buffer or "")
        hint = "; replace tabs and no-break spaces with plain spaces" if spaces else ""
        raise InputError(f"{origin}, line {mark.line + 1}: not valid YAML: {problem}{hint}") from None
    except (YAMLError, ValueError, TypeError, LookupError, AssertionError, RecursionError) as error:
        raise InputError(f"{origin} is not valid YAML in UTF-8: {error}") from None


def _written_out(root: Node | None, origin: str) -> Iterator[Node]:
    """Each node, as often as aliases repeat it."""
    nodes = [root] if root else []
    for node in nodes:
        yield node
        if isinstance(node, MappingNode):
            nodes += (part for pair in node.value for part in pair)
        elif not isinstance(node, ScalarNode):
            nodes += node.value
        if len(nodes) > MAX_VALUES:
            raise InputError(f"{origin} has more than {MAX_VALUES:,} values, once its aliases are written out")


def _check(node: Node, origin: str) -> None:
    """Refuse no-break spaces and repeated keys, and mark keys as text."""
    if isinstance(node, ScalarNode) and not node.style and _NO_BREAK_SPACE in node.value:
        raise InputError(f"{origin}, line {node.start_mark.line + 1}: replace the no-break space with a plain one")
    seen = set()
    for key, _ in node.value if isinstance(node, MappingNode) else ():
        where = f"{origin}, line {key.start_mark.line + 1}"
        if not isinstance(key, ScalarNode):
            raise InputError(f"{where}: a key must be a name, not a list or a section")
        if key.value in seen:
            raise InputError(f"{where}: the key {key.value} is repeated; keep one")
        seen.add(key.value)
        if key.tag != _MERGE:
            key.tag = _TEXT
