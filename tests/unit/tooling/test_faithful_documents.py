"""The bot may quote only what a person who opens the file would see and take as true."""

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from tests.support.documents import pdf, saved, workbook, write_files
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.compiler.documents.folder import read_knowledge
from xiaoer.tooling.compiler.private_headers import is_private

WARRANTY, NO_COUPON = "The warranty lasts 12 months.", "None at present."
COUPONS = [["Question", "Answer"], ["Is there a coupon?", "Use STAFF50."], ["Is there a coupon now?", NO_COUPON]]
HOURS = "Weekdays; 9:00; 18:00\nSaturday; 10:00; 16:00"


def word(*runs, by_style=False):
    """One paragraph. A run is a text, or (text, the font's setting to turn on)."""
    document = docx.Document()
    paragraph = document.add_paragraph()
    for run in runs:
        added = paragraph.add_run(run if isinstance(run, str) else run[0])
        if by_style and not isinstance(run, str):
            base, added.style = (document.styles.add_style(name, WD_STYLE_TYPE.CHARACTER) for name in "ab")
            added.style.base_style = base
            setattr(base.font, run[1], True)
        elif not isinstance(run, str):
            setattr(added.font, run[1], True)
    return saved(document.save)


def word_table(rows, *merges, look=None):
    document = docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for first, last in merges:
        table.cell(*first).merge(table.cell(*last))
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            table.cell(y, x).paragraphs[0].add_run(text)
    if look:
        table._tbl.xpath("w:tblPr/w:tblLook")[0].attrib.clear()
        table._tbl.xpath("w:tblPr/w:tblLook")[0].set(docx.oxml.ns.qn("w:val"), look)
    return saved(document.save)


def sheet(rows, adjust):
    return workbook({"s": rows}, lambda book: adjust(book["s"]))


def struck(*cells):
    return lambda sheet: [setattr(sheet[cell], "font", Font(strike=True)) for cell in cells]


def table(*rows):
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def lasting(markup):
    return f"The warranty lasts {markup} 12 months."


# name: the file's content, all that is read from it, and what the build says of it
FILES = {
    "struck.docx": (word("The warranty lasts ", ("36 ", "strike"), "12 months."), WARRANTY, ""),
    "struck twice.docx": (word("The warranty lasts ", ("36 ", "double_strike"), "12 months."), WARRANTY, ""),
    "struck by style.docx": (word("The warranty lasts ", ("36 ", "strike"), "12 months.", by_style=True), WARRANTY, ""),
    "strike.html": (lasting("<strike>36</strike>"), WARRANTY, ""),
    "strike.md": (lasting("<strike>36</strike> ~~24~~ <del>18</del>"), WARRANTY, ""),
    "line-through.html": (lasting('<span style="TEXT-DECORATION: red line-through">36</span>'), WARRANTY, ""),
    "struck by class.html": (
        "<style>/* } */ .was {text-decoration:line-through}</style>" + lasting("<i class=was>36</i>"),
        WARRANTY,
        "",
    ),
    "struck without spaces.md": ("保修期为~~36个月。~~12个月。", "保修期为12个月。", ""),
    "struck row.xlsx": (sheet(COUPONS, struck("A2", "B2")), NO_COUPON, "struck out in these rows: 2"),
    "struck answer.xlsx": (sheet(COUPONS, struck("B2")), NO_COUPON, "struck out in these rows: 2"),
    "struck part.xlsx": (
        workbook(
            {
                "s": [
                    ["Q", "A"],
                    [
                        "Warranty?",
                        CellRichText("The warranty lasts ", TextBlock(InlineFont(strike=True), "36 "), "12 months."),
                    ],
                ]
            }
        ),
        WARRANTY,
        "struck out",
    ),
    "hidden.docx": (
        word(NO_COUPON, (" Staff use STAFF50.", "hidden")),
        NO_COUPON,
        "hidden, and is left out: `Staff use",
    ),
    "hidden.html": (f'<p>{NO_COUPON}<p style="display:none">STAFF50', NO_COUPON, "hidden, and is left out: `STAFF50`"),
    "hidden by class.html": (
        f"<style>p::before, a {{color: red}} .x {{display: none}}</style><p>{NO_COUPON}<p class=x>STAFF50",
        NO_COUPON,
        "hidden",
    ),
    "hidden.md": (f"{NO_COUPON}\n\n<div hidden>STAFF50</div>\n", NO_COUPON, "hidden"),
    "hidden in print.html": (f"<style>@media print {{ p {{display: none}} }}</style><p>{NO_COUPON}", NO_COUPON, ""),
    "folded.html": (
        f"<style>.a {{display: none}} .open .a {{display: block}}</style><p class=a>{NO_COUPON}",
        NO_COUPON,
        "",
    ),
    "tab.html": (f"<button aria-controls=a></button><p id=a hidden>{NO_COUPON}", NO_COUPON, ""),
    "hidden row.xlsx": (
        sheet(COUPONS, lambda s: setattr(s.row_dimensions[2], "hidden", True)),
        NO_COUPON,
        "rows are hidden",
    ),
    "hidden columns.xlsx": (
        sheet(
            [["Q", "A 1", "A 2", "A 3"], ["Coupon?", "STAFF50", "STAFF60", NO_COUPON]],
            lambda s: s.column_dimensions.group("B", "C", hidden=True),
        ),
        NO_COUPON,
        "columns are hidden: B, C",
    ),
    "note.csv": (
        "Question,Reply (internal note),Answer\nLate?,Offer 20 yuan.,We chase it.",
        "We chase it.",
        "`Reply (internal note)`",
    ),
    "note.md": (
        "| Problem | We | Internal note |\n|-|-|-|\n| Late | Chase it | Offer 20 yuan |",
        "Problem: Late; We: Chase it",
        "`Internal note`",
    ),
    "note beside one column.docx": (
        word_table([["问题", "内部备注"], ["延误", "赔 20 元"]]),
        "问题\n延误",
        "`内部备注`",
    ),
    "note in a row.html": (table("<th>Size<td>5 cm", "<th>Internal note<td>It leaks"), "Size: 5 cm", "`Internal note`"),
    "spans.html": (
        table("<th>Region<th>Weight<th>Fee", "<td rowspan=2>Tibet<td>Light<td>18", "<td>Heavy<td>35"),
        "Region: Tibet; Weight: Light; Fee: 18\nRegion: Tibet; Weight: Heavy; Fee: 35",
        "",
    ),
    "two header rows.html": (
        table(
            "<th colspan=9>Fees", "<th rowspan=2>To<th colspan=2>Postage", "<th>Slow<th>Fast", "<td>Tibet<td>18<td>35"
        ),
        "Fees\nTo: Tibet; Postage Slow: 18; Postage Fast: 35",
        "",
    ),
    "merged.docx": (
        word_table(
            [["Goods", "Slow", "Fast", "Returns"], ["Tea", "5", "12", "No"], ["Cards", "Free", "", ""]],
            ((2, 1), (2, 2)),
            ((1, 3), (2, 3)),
        ),
        "Goods: Tea; Slow: 5; Fast: 12; Returns: No\nGoods: Cards; Slow: Free; Fast: Free; Returns: No",
        "",
    ),
    "side headers.html": (table("<th>Weekdays<td>9:00<td>18:00", "<th>Saturday<td>10:00<td>16:00"), HOURS, ""),
    "side headers.docx": (word_table([line.split("; ") for line in HOURS.splitlines()], look="0480"), HOURS, ""),
    "unclear headers.docx": (
        word_table([line.split("; ") for line in HOURS.splitlines()]),
        HOURS,
        "`Weekdays 9:00 18:00` is read as having no header",
    ),
    "cents.html": ("The cup costs $19<sup>99</sup>.", "The cup costs $19.99.", ""),
    "cents.docx": (
        word("The cup costs $19", ("9", "superscript"), ("9", "superscript"), "."),
        "The cup costs $19.99.",
        "",
    ),
    "powers.html": ("On the 1<sup>st</sup>, 10<sup>3</sup> go in 2 m<sup>2</sup>.", "On the 1st, 10³ go in 2 m2.", ""),
    "times.md": (
        "It is *about* 40*22*5 cm, or 40厘米*22厘米*5厘米.",
        "It is about 40*22*5 cm, or 40厘米*22厘米*5厘米.",
        "",
    ),
    "numbered.md": ("3. Pack it\n4. Post it", "3. Pack it\n4. Post it", ""),
    "same last lines.pdf": (
        pdf(*[[f"#{name}", "Warranty: 12 months"] for name in ("Glass kettle", "Iron kettle")]),
        "Warranty: 12 months\nWarranty: 12 months",
        "",
    ),
    "price at the foot.pdf": (
        pdf([(100, "It is of glass."), "Price in yuan:", "268", (30, "7")]),
        "It is of glass.\nPrice in yuan:\n268",
        "",
    ),
    "gbk.txt": (
        "满 99 元包邮。".encode("gbk"),
        "满 99 元包邮。",
        "was read as GBK. If that is wrong, save it as UTF-8",
    ),
    "short.txt": ("Shipping costs €6.", "Shipping costs €6.", ""),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_as_it_is_seen(tmp_path, capsys, name):
    content, text, remark = FILES[name]
    assert "\n".join(entry.text for entry in read_knowledge(write_files(tmp_path, {name: content}))) == text
    said = capsys.readouterr().err
    assert (remark in said and name in said) if remark else not said


@pytest.mark.parametrize(
    "content", ["Store below 25°C.".encode("cp1252"), "退貨說明\n\n收到商品後 7 天內可以退貨。".encode("big5")], ids=len
)
def test_a_guessed_encoding_is_named_by_every_command_though_the_build_is_reused(tmp_path, capsys, content):
    write_files(tmp_path, {"bot.yaml": "name: Shop\nunderstanding: {encoder: none}", "knowledge/a.txt": content})
    for _ in range(2):
        compiled(tmp_path)
        assert capsys.readouterr().err.count("a.txt: this file is not Unicode, and was read as") == 1


def test_a_header_is_private_only_if_it_says_so():
    private = [
        "Internal",
        "answer_internal",
        "Staff notes",
        "Answer (old)",
        "答案（内部）",
        "客服备注",
        "Cost - do not share",
    ]
    public = [
        "Internal diameter",
        "Size (internal)",
        "内部尺寸",
        "Notes",
        "Old price",
        "Private label",
        "Answer (required)",
    ]
    assert list(filter(is_private, private + public)) == private
