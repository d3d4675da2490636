"""From the bytes of a workbook to rows of cells, as the person who saved it saw them."""

import re
import zlib
from io import BytesIO
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from helpers.own_data.messages import MAX_CELLS, MAX_WORKBOOK_MEGABYTES, TableError, limit, quoted
from helpers.own_data.reading.rows import BETWEEN, PAD, Rows, numbered, plain

ZIPPED, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how a workbook's bytes begin


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIPPED, OLD_EXCEL))


def sheet_rows(data: bytes, name: str | None, mark: str, notes: list[str]) -> Rows:
    """The rows of the named sheet, or else of the largest one that is not hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    limit(len(data) / 1e6, MAX_WORKBOOK_MEGABYTES, "MB as a workbook")
    try:
        file = _as_shown(data) if data.startswith(ZIPPED) else BytesIO(data)
        book = CalamineWorkbook.from_filelike(file)
        if name is not None and name not in book.sheet_names:
            raise TableError(f"No sheet is called {name!r}. There are: {quoted(book.sheet_names)}.")
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        names = visible or book.sheet_names if name is None else [name]
        sheets = (book.get_sheet_by_name(each, load_merged_cells=False) for each in names)
        sheet = max(sheets, key=lambda each: each.height * each.width)
    except (CalamineError, BadZipFile, ParseError, zlib.error, RuntimeError) as error:
        raise TableError(
            f"This is no workbook that can be read ({error}). Save it as CSV."
        ) from None
    others = quoted(each for each in book.sheet_names if each != sheet.name)
    notes.append(f"Read the sheet {sheet.name!r}" + (f", and not {others}." if others else "."))
    limit(sheet.height * sheet.width, MAX_CELLS, "cells")

    def text(cell: object) -> str:
        return _written(cell, mark) if isinstance(cell, float) else plain(str(cell))

    rows = (BETWEEN.join(map(text, row)) for row in sheet.to_python())
    return numbered(rows, first=1 + (sheet.start or (0, 0))[0])


def _written(number: float, mark: str) -> str:
    """A number as text. It never has three decimals, which could be taken for thousands."""
    text = repr(number).removesuffix(".0")
    return (text + PAD if text[-4:-3] == "." and "e" not in text else text).replace(".", mark)


def _as_shown(data: bytes) -> BytesIO:
    """The workbook without its blank cells, and with each percentage as text, such as "5%".

    calamine tells nothing of a cell's format, and it sets memory aside for the whole rectangle
    out to the last cell, even if that holds only a space. So this comes before it.
    """
    file = BytesIO()
    with ZipFile(BytesIO(data)) as book, ZipFile(file, "w") as copy:
        unpacked = sum(part.file_size for part in book.filelist)
        limit(unpacked / 1e6, 20 * MAX_WORKBOOK_MEGABYTES, "MB when unpacked")
        parts = {name: book.read(name) for name in book.namelist()}
        blanks = _blank_strings(parts.get("xl/sharedStrings.xml", b""))
        percents = _percent_styles(parts.get("xl/styles.xml", b"<none/>"))
        for name, part in parts.items():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                part = _with_percent_signs(_without_blanks(part, blanks), percents)
                _check_extent(part)
            copy.writestr(name, part)
    file.seek(0)
    return file


def _blank_strings(xml: bytes) -> list[bytes]:
    """The numbers by which cells refer to text that is only spaces."""
    texts = xml.split(b"<si")[1:]
    blank = re.compile(rb"/?>(<[^>]*>|\s|\xc2\xa0)*")
    return [b"%d" % i for i, text in enumerate(texts) if blank.fullmatch(text)]


def _percent_styles(xml: bytes) -> list[bytes]:
    """The numbers of the styles that show 0.05 as 5%. Formats 9 and 10 are built in."""
    styles, formats = fromstring(xml), {"9", "10"}
    for own in styles.iterfind("{*}numFmts/{*}numFmt"):
        if "%" in re.sub(r'"[^"]*"|[\\_].', "", own.get("formatCode", "")):
            formats.add(own.get("numFmtId", ""))
    used = styles.iterfind("{*}cellXfs/{*}xf")
    return [b"%d" % i for i, style in enumerate(used) if style.get("numFmtId") in formats]


def _without_blanks(sheet: bytes, blanks: list[bytes]) -> bytes:
    if blanks:
        sheet = re.sub(rb'<c [^>]*t="s"[^>]*><v>(?:%b)</v></c>' % b"|".join(blanks), b"", sheet)
    return re.sub(rb"<is><t[^>]*>(?:\s|\xc2\xa0)*</t></is>", b"", sheet)


def _with_percent_signs(sheet: bytes, styles: list[bytes]) -> bytes:
    def shown(cell: re.Match[bytes]) -> bytes:
        percent = f"{100 * float(cell[2]):.15g}".encode()
        percent += b"0" * (percent[-4:-3] == b"." and b"e" not in percent)
        return b'<c %b t="str"><v>%b%%</v>' % (cell[1], percent)

    formula = rb"(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?"
    cell = rb'<c (r="\w+") s="(?:%b)"(?: t="n")?>%b<v>(-?\d[\d.eE+-]*)</v>'
    return re.sub(cell % (b"|".join(styles), formula), shown, sheet) if styles else sheet


def _check_extent(sheet: bytes) -> None:
    """Refuse a sheet whose farthest cells span too large a rectangle."""
    filled = rb'<c r="([A-Z]{1,3})%b"[^>/]*><[^/]'
    row = sheet.rfind(b"<c ", 0, max(sheet.rfind(b"<v>"), sheet.rfind(b"<is>")))
    if last := re.match(filled % rb"(\d+)", sheet[row : row + 200]):
        letters = max(set(re.findall(filled % rb"\d+", sheet)), key=lambda s: (len(s), s))
        width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))
        if width * int(last[2]) > MAX_CELLS:
            raise TableError(
                f"A sheet reaches to row {int(last[2]):,} and column {letters.decode()}, and the "
                f"limit is {MAX_CELLS:,} cells. Delete any stray cell out there, or save a part."
            )
