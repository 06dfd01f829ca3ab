"""From a CSV as people save it to one column of text for each role."""

import csv
import io
import re
import warnings
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from evosdt.errors import InputError
from evosdt.psychophysics.userdata import roles

LARGEST_FILE = 2**30  # bytes: some twenty million trials of ten columns
_HEADER_WITHIN = 50  # rows of titles and notes may stand above the header
_SEPARATORS = ",;\t|"


class Sheet(NamedTuple):
    """The part of a file that has a role."""

    kind: str
    text: pd.DataFrame  # one categorical column a role; the index is the row as a spreadsheet numbers it
    headers: dict[str, str]  # role -> the file's own name for it
    unused: list[str]
    separator: str


def read_sheet(path: Path, columns: Mapping[str, str]) -> Sheet:
    """Find the header and the separator, and read the rows below."""
    content = _content(path)
    try:
        row, separator, header = _find_header(content, columns)
        kind, places = roles.assign(header, columns)
        body = _body(content, row, separator, len(header), list(places.values()))
    except UnicodeDecodeError:
        raise InputError('it is not UTF-8 text; save it again as "CSV UTF-8"') from None
    except (csv.Error, pd.errors.ParserError) as error:
        raise InputError(_explain(str(error))) from None
    headers = {role: header[place] for role, place in places.items()}
    text = _data_rows(body[list(places.values())].set_axis(list(places), axis=1), headers)
    if text.empty:
        raise InputError("there are no rows below the header")
    unused = [name for place, name in enumerate(header) if name and place not in places.values()]
    return Sheet(kind, text, headers, unused, separator)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe has no size to ask for, so the read is bounded as well.
            content = None if path.stat().st_size > LARGEST_FILE else file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    if content is None or len(content) > LARGEST_FILE:
        raise InputError(f"it is over the limit of {LARGEST_FILE // 2**20:,} MiB; split it, or give counts")
    if b"\0" in content:  # the parser would end a cell there without a word
        raise InputError('it is not UTF-8 text, as it holds NUL bytes; save it again as "CSV UTF-8"')
    return content


def _find_header(content: bytes, columns: Mapping[str, str]) -> tuple[int, str, list[str]]:
    """The first row and separator that name the most roles."""
    lines = list(islice(io.TextIOWrapper(io.BytesIO(content), "utf-8-sig"), _HEADER_WITHIN))
    options = [
        (row, separator, [cell.strip() for cell in cells])
        for separator in _SEPARATORS
        for row, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1)
        if "".join(cells).strip()
    ]
    if not options:
        raise InputError(f"it is empty: there is no header in the first {_HEADER_WITHIN} rows")

    def merit(option: tuple[int, str, list[str]]) -> tuple[int, bool, int, int]:
        row, _, cells = option
        named = len(roles.candidates(cells, columns))
        # One match may be a label in the data, such as "signal".
        return named * (named > 1), len(cells) > 1, -row, len(cells)

    return max(options, key=merit)


def _body(content: bytes, header_row: int, separator: str, width: int, wanted: list[int]) -> pd.DataFrame:
    """Every column is parsed, and one more, because only that shows a row whose cells have shifted."""
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        body = pd.read_csv(
            io.BytesIO(content),
            sep=separator,
            # Read as a row, the header stops pandas from taking labels such as 01 for numbers.
            skiprows=header_row - 1,
            header=None,
            names=range(width + 1),
            dtype=dict.fromkeys([*wanted, width], "category"),
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    body = body.set_axis(body.index + header_row)[1:]
    if (overflows := body[width] != "").any():
        raise InputError(_too_many_cells(overflows.idxmax()))
    return body


def _too_many_cells(row: object) -> str:
    return f"row {row} has more cells than the header; put quotes round a value that holds the separator"


def _explain(parser_message: str) -> str:
    if long := re.search(r"Expected \d+ fields in line (\d+)", parser_message):
        return _too_many_cells(long[1])
    if unclosed := re.search(r"EOF inside string starting at row (\d+)", parser_message):
        return f"row {int(unclosed[1]) + 1} opens a quote that is never closed"
    return f"it cannot be read as CSV: {parser_message.strip()}"


def _data_rows(text: pd.DataFrame, headers: Mapping[str, str]) -> pd.DataFrame:
    """Drop blank rows, and the header where joined files repeat it."""
    blank = repeated = True
    for role, column in text.items():
        labels, codes = (
            column.cat.categories.astype("str").str.strip(" \t\xa0\ufeff"),
            column.cat.codes.to_numpy(),
        )
        blank &= (labels == "")[codes]
        repeated &= (labels == headers[role])[codes]
    return text[~(blank | repeated)]
