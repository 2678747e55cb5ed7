"""The sheets of an xlsx, xls or ods workbook."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat

import python_calamine

from ..languages import phrase, tr
from .numerals import Stored
from .pieces import PIECE_ROWS, Row

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_UNPACKED, MOST_CELLS = 500_000_000, 30_000_000
UNCALCULATED = phrase("=… (a formula with no stored value)")
DAMAGED = phrase("the file is not a readable xlsx, xls or ods workbook: open it and save it again")
CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*?\br="([A-Z]+)(\d+)"')
FORMULA = re.compile(
    rb"<(?:\w+:)?c\b([^>]*)>\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[^>]+>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)
ODS_FORMULA = re.compile(rb"<table:table-cell\b(?![^>]*value-type)[^>]*table:formula=")


class Refusal(ValueError):
    """A cause that we have found ourselves, unlike whatever damage makes a library raise."""


class SheetPiece(NamedTuple):
    values: list[list[Any]]
    lines: range

    def rows(self) -> Iterator[Row]:
        for line, values in zip(self.lines, self.values, strict=True):
            if any(cells := list(map(_cell, values))):
                yield Row(line, cells)

    def plain_numbers(self, index: int, width: int, mark: str) -> None:
        return None


def sheets(content: bytes) -> dict[str, list[SheetPiece]]:
    try:
        found = _values(content)
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # Damage can make calamine panic, which is no Exception.
        raise ValueError(tr(DAMAGED)) from error
    return {name: _pieces(values) for name, values in found.items() if values}


def _values(content: bytes) -> dict[str, list[list[Any]]]:
    uncalculated = _inspect(zipfile.ZipFile(io.BytesIO(content))) if content[:4] == ZIP else []
    book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    found = {
        sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
        for sheet in book.sheets_metadata
        if sheet.typ == python_calamine.SheetTypeEnum.WorkSheet
    }
    for name, row, column in uncalculated:
        found[name] += [[] for _ in range(row - len(found[name]))]
        cells = found[name][row - 1]
        cells += [""] * (column - len(cells))
        cells[column - 1] = tr(UNCALCULATED)
    return found


def _inspect(archive: zipfile.ZipFile) -> list[tuple[str, int, int]]:
    """Raise on what calamine would pass over, and give the formulas that it would show as empty."""
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        raise Refusal(tr("the workbook is over 500 MB unpacked: keep only the column you need"))
    for name in archive.namelist():
        if name.endswith(".xml") and (part := archive.read(name)):
            expat.ParserCreate().Parse(part, True)
            if name == "content.xml" and ODS_FORMULA.search(part):
                raise Refusal(
                    tr("a formula has no stored value: open the workbook and save it again")
                )
    if "xl/workbook.xml" not in archive.namelist():
        return []
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.attrib["Target"]) for link in links}
    # A program that cannot calculate stores 0, and asks the spreadsheet to do it on loading.
    zeros = any(part.get("fullCalcOnLoad") in ("1", "true") for part in book)
    found = []
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = next(value for key, value in sheet.attrib.items() if key.endswith("}id"))
        xml = archive.read(posixpath.normpath(paths[link])[1:])
        _require_extent(xml)
        for attributes, value in FORMULA.findall(xml) if re.search(rb"[<:]f[ >]", xml) else []:
            if (not value and b't="str"' not in attributes) or (zeros and value == b"0"):
                ((letters, row),) = CELL.findall(b"<c" + attributes)
                found.append((sheet.attrib["name"], int(row), _column_number(letters)))
    return found


def _require_extent(xml: bytes) -> None:
    """calamine lays out the whole rectangle, so one far cell could exhaust the memory."""
    letters, rows = set(), 0
    for cell in CELL.finditer(xml):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    if rows * max(map(_column_number, letters), default=0) > MOST_CELLS:
        raise Refusal(
            tr("a sheet spans over {:,} cells: copy the table to a new workbook", MOST_CELLS)
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _pieces(values: list[list[Any]]) -> list[SheetPiece]:
    width = max(map(len, values))
    for row in values:
        row += [""] * (width - len(row))
    starts = range(0, max(len(values) - PIECE_ROWS, 1), PIECE_ROWS)
    ends = [*starts[1:], len(values)]
    return [SheetPiece(values[a:b], range(a + 1, b + 1)) for a, b in zip(starts, ends, strict=True)]


def _cell(value: Any) -> str:
    if type(value) in (int, float):
        return Stored(repr(value).removesuffix(".0"))
    return str(value).strip()
