"""Spreadsheet workbooks: xlsx in and out, xls and ods in."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from lexlink.errors import InputError, LexlinkError
from lexlink.files import FilePath, open_input

if TYPE_CHECKING:
    from lxml import etree

CELLS = 50_000_000  # between a sheet's first and last cell, which are all held in memory
UNPACKED = 2**30  # bytes
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[ >][^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


def read(path: FilePath) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet that holds anything: its name and its rows."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        data = _checked(path)
        book = CalamineWorkbook.from_filelike(data)
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            if rows := [[c if type(c) is str else _text(c) for c in row] for row in cells]:
                for row, column in _uncalculated(data, about.name):
                    if row < len(rows) and column < len(rows[row]):
                        rows[row][column] = "#UNCALCULATED!"
                yield about.name, rows
    except (CalamineError, BadZipFile, KeyError) as error:
        raise InputError(path, f"this is not a workbook, or a damaged one ({error})") from None


def _uncalculated(data: io.BytesIO, name: str) -> Iterator[tuple[int, int]]:
    """The row and column of each formula without a value, as a program writes one. It would read as empty."""
    if not _is_xlsx(data):
        return
    with ZipFile(data) as archive:
        xml = archive.read(_part_of(archive, name))
    for cell in _UNCALCULATED.finditer(xml) if b"</f>" in xml else ():
        yield int(cell[2]) - 1, _column(cell[1].decode()) - 1


def _is_xlsx(data: io.BytesIO) -> bool:
    return is_zipfile(data) and "xl/workbook.xml" in ZipFile(data).namelist()


def _parsed(archive: ZipFile, part: str) -> "etree._Element":
    from lxml import etree

    return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))


def _part_of(archive: ZipFile, name: str) -> str:
    """Where in an xlsx workbook the sheet of this name lies."""
    listed = next(s for s in _parsed(archive, "xl/workbook.xml").iter("{*}sheet") if s.get("name") == name)
    key = next(value for attribute, value in listed.items() if str(attribute).endswith("}id"))
    relations = _parsed(archive, "xl/_rels/workbook.xml.rels")
    target = next(r.get("Target", "") for r in relations if r.get("Id") == key)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _checked(path: FilePath) -> io.BytesIO:
    """A workbook's bytes, if its sheets fit in memory."""
    with open_input(path) as stream:
        data = io.BytesIO(stream.read())
    if data.getvalue().startswith(b"PK"):
        with ZipFile(data) as archive:
            if sum(part.file_size for part in archive.infolist()) > UNPACKED:
                raise InputError(
                    path, f"the workbook unpacks to more than {UNPACKED:,} bytes; save it as CSV"
                )
            for name in archive.namelist():
                with archive.open(name) as part:
                    end = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4096))
                if end and _column(end[1].decode()) * int(end[2]) > CELLS:
                    cause = f"the sheet spans more than {CELLS:,} cells; delete its stray rows and columns"
                    raise InputError(path, cause, f"cell {(end[1] + end[2]).decode()}")
    data.seek(0)
    return data


def cell_name(row: int, column: int) -> str:
    """`B7` for row 6 and column 1."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    return str(xl_rowcol_to_cell(row, column))


def _column(reference: str) -> int:
    """The column of a cell such as `B7`, from 1."""
    return sum(
        (ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(reference.rstrip("0123456789")))
    )


def _text(cell: object) -> str:
    """What was typed, as far as a spreadsheet's number or truth value still shows it."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if type(cell).__name__ == "CellError":
        return str(cell.value)  # type: ignore[attr-defined]
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def write(rows: Iterable[Sequence[object]], stream: BinaryIO) -> None:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        # As text, a cell such as 007 also survives being edited.
        text = book.add_format({"num_format": "@"})
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                if isinstance(cell, str):
                    failed = cell and sheet.write_string(r, c, cell, text if r else bold)
                else:
                    failed = cell is not None and sheet.write(r, c, cell)
                if failed:
                    raise LexlinkError(
                        f"row {r + 1:,} does not fit xlsx, which holds 1,048,576 rows and 32,767 characters"
                        " in a cell; write CSV instead"
                    )
        sheet.set_column(0, sheet.dim_colmax or 0, 22)
    stream.write(data.getvalue())


def patch(path: FilePath, name: str, cells: Mapping[int, Mapping[int, str]], stream: BinaryIO) -> None:
    """Copy a workbook with other text in some cells of one sheet, given by row and then column.

    The sheet's XML is edited in place, because workbook libraries drop styles, charts or computed values.
    """
    from lxml import etree

    data, output = _checked(path), io.BytesIO()
    if not _is_xlsx(data):
        raise InputError(path, "only an xlsx workbook can be written back; save it as one")
    with ZipFile(data) as source, ZipFile(output, "w", ZIP_DEFLATED) as copy:
        part = _part_of(source, name)
        sheet, number = _parsed(source, part), 0
        main = sheet.tag.removesuffix("worksheet")
        etree.strip_elements(sheet, f"{main}dimension")
        for row in sheet.iter(f"{main}row"):
            number = int(row.get("r", number + 1))
            present = {_column(c.get("r", "")) or n: c for n, c in enumerate(row.findall(f"{main}c"), 1)}
            for column, text in cells.get(number - 1, {}).items():
                place = {"r": cell_name(number - 1, column), "t": "inlineStr"}
                present[column + 1] = cell = etree.Element(f"{main}c", place)
                content = etree.SubElement(etree.SubElement(cell, f"{main}is"), f"{main}t")
                content.text = re.sub("[\0-\x08\x0b-\x1f\ufffe\uffff]", "", text)
            row.attrib.pop("spans", "")
            row[:] = [present[column] for column in sorted(present)]
        for other in source.namelist():
            copy.writestr(
                other, etree.tostring(sheet, encoding="UTF-8") if other == part else source.read(other)
            )
    stream.write(output.getvalue())
