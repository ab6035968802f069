"""Writes the binary kinds of file that shops keep."""

import io

import openpyxl
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, read_object

SCAN = object()  # a page that is one picture
_FONTS = b"""<< /Font << /F1 << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UTF16-H
    /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light >>] >> >> >>"""
_PICTURE = b"q 595 0 0 842 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID \x10\x80\x80\x10 EI Q"


def pdf(*pages, password=None):
    """Each page is a list of lines, or SCAN. A line that starts with # is set large; (height, line) is set there."""
    writer = PdfWriter()
    for lines in pages:
        content = DecodedStreamObject()
        shown = "" if lines is SCAN else " ".join(map(_line, lines))
        content.set_data(_PICTURE if lines is SCAN else f"BT 14 TL 40 800 Td {shown} ET".encode())
        page = writer.add_blank_page(595, 842)
        page["/Resources"].update(DictionaryObject(read_object(io.BytesIO(_FONTS), None)))
        page.replace_contents(content)
    if password:
        writer.encrypt(password, algorithm="AES-256")
    return saved(writer.write)


def _line(text):
    if isinstance(text, tuple):
        return f"1 0 0 1 40 {text[0]} Tm {_line(text[1])}"
    return f"/F1 {16 if text.startswith('#') else 10} Tf <{text.lstrip('# ').encode('utf-16-be').hex()}> Tj T*"


def workbook(sheets, adjust=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    adjust(book)
    return saved(book.save)


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
