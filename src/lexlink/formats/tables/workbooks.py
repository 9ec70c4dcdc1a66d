"""Spreadsheet workbooks: xlsx in and out, xls and ods in."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import BinaryIO

from lexlink.errors import InputError, LexlinkError
from lexlink.files import FilePath, open_input

CELLS = 50_000_000  # between a sheet's first and last cell, which are all held in memory
UNPACKED = 2**30  # bytes


def read(path: FilePath) -> Iterator[tuple[str, list[list[str]]]]:
    """Each visible sheet that holds anything: its name and its rows."""
    from zipfile import BadZipFile

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_checked(path))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if rows := sheet.to_python(skip_empty_area=False):
                yield about.name, [[c if type(c) is str else _text(c) for c in row] for row in rows]
    except (CalamineError, BadZipFile) as error:
        raise InputError(path, f"this is not a workbook, or a damaged one ({error})") from None


def _checked(path: FilePath) -> io.BytesIO:
    """A workbook's bytes, if its sheets fit in memory."""
    from zipfile import ZipFile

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


def _column(reference: str) -> int:
    """The column of a cell such as `B7`, from 1."""
    return sum(
        (ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(reference.rstrip("0123456789")))
    )


def _text(cell: object) -> str:
    """What was typed, as far as a spreadsheet's number or truth value still shows it."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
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
    from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

    from lxml import etree
    from xlsxwriter.utility import xl_rowcol_to_cell

    data, output = _checked(path), io.BytesIO()
    if not is_zipfile(data) or "xl/workbook.xml" not in ZipFile(data).namelist():
        raise InputError(path, "only an xlsx workbook can be written back; save it as one")
    with ZipFile(data) as source, ZipFile(output, "w", ZIP_DEFLATED) as copy:

        def parsed(part: str) -> etree._Element:
            return etree.fromstring(source.read(part), etree.XMLParser(resolve_entities=False))

        listed = next(s for s in parsed("xl/workbook.xml").iter("{*}sheet") if s.get("name") == name)
        key = next(value for attribute, value in listed.items() if str(attribute).endswith("}id"))
        target = next(r.get("Target", "") for r in parsed("xl/_rels/workbook.xml.rels") if r.get("Id") == key)
        part = target[1:] if target.startswith("/") else f"xl/{target}"
        sheet, number = parsed(part), 0
        main = sheet.tag.removesuffix("worksheet")
        etree.strip_elements(sheet, f"{main}dimension")
        for row in sheet.iter(f"{main}row"):
            number = int(row.get("r", number + 1))
            present = {_column(c.get("r", "")) or n: c for n, c in enumerate(row.findall(f"{main}c"), 1)}
            for column, text in cells.get(number - 1, {}).items():
                place = {"r": xl_rowcol_to_cell(number - 1, column), "t": "inlineStr"}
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
