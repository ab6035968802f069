"""A table as people save it reads as the clean one does, or is refused with the cause."""

import datetime
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.documents import workbook, write_files
from xiaoer.base.mistakes import Mistakes
from xiaoer.tooling.compiler.documents.faq import read_faq
from xiaoer.tooling.compiler.tables import Column, read_table
from xiaoer.tooling.compiler.text_files import MAX_FILE_MB, MAX_UNPACKED_MB, read_text

ROWS = 'Do you ship abroad?,"Yes, to Japan; ask us."\n包邮吗,满99元包邮，偏远地区除外\n'
CLEAN = f"question,answer\n{ROWS}"
MEANT = [(("Do you ship abroad?",), "Yes, to Japan; ask us."), (("包邮吗",), "满99元包邮，偏远地区除外")]
CELLS = [[question, answer] for (question,), answer in MEANT]


@pytest.fixture
def faq(tmp_path):
    def read(content, name="faq.csv"):
        entries = read_faq(write_files(tmp_path, {name: content}) / name, name)
        return [(entry.questions, entry.text) for entry in entries]

    return read


def divided(delimiter):
    return "\n".join(delimiter.join(f'"{cell}"' for cell in row) for row in [["Q", "A"], *CELLS])


SAVED = {
    "clean": CLEAN,
    **{encoding: CLEAN.encode(encoding) for encoding in ("gbk", "utf-8-sig", "utf-16")},
    "big-endian": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "Excel's Unicode text": divided("\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac": CLEAN.replace("\n", "\r"),
    **{f"divided by {each!r}": divided(each) for each in (";", "\t", "|", ", ")},
    "sep line": f"sep=;\n{divided(';')}",
    "title": f"Our FAQ; 2026,\nExported,today\n\n{CLEAN}",
    "title that is a column's name": f"常见问题\n{CLEAN}",
    "title with a stray quote": f'"Best" tea FAQ\n{CLEAN}',
    "blank rows": CLEAN.replace("\n", "\n\n,\n \u3000\n"),
    "pasted twice": CLEAN.replace("包邮吗", "question,answer\n包邮吗"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "other columns": '序号,回复,分类,问题\n1,"Yes, to Japan; ask us.",,Do you ship abroad?\n'
    "2,满99元包邮，偏远地区除外,x,包邮吗",
    **{
        header: f"{header}\n{ROWS}"
        for header in ("问题,答案", "q,a", " QUESTIONS , Answers ", "Ｑ：,Ａ：", "*标准问题（必填）,答案/Answer")
    },
}


@pytest.mark.parametrize("form", SAVED)
def test_a_text_table_reads_as_the_clean_one(faq, form):
    assert faq(SAVED[form]) == MEANT


def test_a_workbook_reads_as_the_clean_one_and_names_a_sheet_left_out(faq, capsys):
    sheets = {
        "Read me": [["Fill in the next sheets"]],
        "English": [["Our FAQ"], [], [None, "Question", "Answer"], [], [None, *CELLS[0]]],
        "中文": [["问题", "答案"], CELLS[1]],
        "Empty": [],
    }
    assert faq(workbook(sheets), "faq.XLSX") == MEANT
    assert "the sheet Read me is left out" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (30, "General", "30"),
        (0.1 + 0.2, "General", "0.3"),
        (0.15, "0%", "15%"),
        (8.5, '"¥"#,##0.00', "¥8.50"),
        (1200, '#,##0"元"', "1,200元"),
        (6, '0" months"', "6 months"),
        (7, 'General"天; 含周末"', "7天; 含周末"),
        (15, '0"%"', "15%"),
        (50, "[$CHF-807]\\ 0.00", "CHF 50.00"),
        (8.5, "_ [$¥-804]* #,##0.00_ ;_ [$¥-804]* \\-#,##0.00_ ;_ @_ ", "¥8.50"),
        (-5, "$0.00_);[Red]($0.00)", "-$5.00"),
        (18.5, "0", "19"),
        (2.5, "0.##", "2.5"),
        (0.5, "# ?/?", "0.5"),
        (25000, '0,"k"', "25000"),
        (571, "0000", "0571"),
        (13800138000, "General", "13800138000"),
        (datetime.date(2026, 2, 1), "yyyy-mm-dd", "2026-02-01"),
        (datetime.time(9), "h:mm", "09:00"),
    ],
)
def test_a_cell_reads_as_excel_shows_it(faq, value, pattern, shown):
    book = workbook({"s": [["Q", "A"], ["q1", value]]}, lambda book: setattr(book["s"]["B2"], "number_format", pattern))
    assert faq(book, "faq.xlsx") == [(("q1",), shown)]


def test_a_merged_answer_belongs_to_each_question_beside_it(faq):
    book = workbook({"s": [["Q", "A"], ["one", "both"], ["two"]]}, lambda book: book["s"].merge_cells("B2:B3"))
    assert faq(book, "faq.xlsx") == [(("one",), "both"), (("two",), "both")]


def test_a_title_merged_across_the_table_is_no_question(faq):
    sheets = {"s": [["No.", "Q", "A"], [None, "Billing"], [1, "Cards?", "Yes"]]}
    with pytest.raises(Mistakes, match="`Billing` has no answer"):
        faq(workbook(sheets), "faq.xlsx")
    sheets = {"s": [["Q", "A"], ["一、付款"], ["Cards?", "Yes"]]}
    assert faq(workbook(sheets, lambda book: book["s"].merge_cells("A2:B2")), "faq.xlsx") == [(("Cards?",), "Yes")]


@pytest.mark.parametrize(
    ("text", "shown"),
    [("Register here", "Register here (https://a.example/)"), ("https://a.example", "https://a.example")],
)
def test_a_cell_keeps_the_address_of_its_link(faq, text, shown):
    sheets = {"s": [["Q", "A"], ["Where?", text]]}
    book = workbook(sheets, lambda book: setattr(book["s"]["B2"], "hyperlink", "https://a.example/"))
    assert faq(book, "faq.xlsx") == [(("Where?",), shown)]


def test_columns_in_two_languages_pair_up(faq):
    table = "question_en,question_zh,answer_en,answer_zh\nFree?,包邮吗,Yes,包邮\nOpen?,,Daily,"
    assert faq(table) == [(("Free?",), "Yes"), (("包邮吗",), "包邮"), (("Open?",), "Daily")]


def test_a_similar_question_goes_with_the_answer_in_its_language(faq):
    assert faq("Q,A,问题,答案,相似问\nFree?,Yes,包邮吗,包邮,any postage|要运费吗") == [
        (("Free?", "any postage"), "Yes"),
        (("包邮吗", "要运费吗"), "包邮"),
    ]


def test_similar_questions_share_their_row(faq):
    assert faq("问题,相似问1,相似问2,答案\n包邮吗,要运费吗|邮费多少,免邮吗,包邮") == [
        (("包邮吗", "要运费吗", "邮费多少", "免邮吗"), "包邮")
    ]


def zip_of_zeros():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(MAX_UNPACKED_MB * 2**20 + 1))
    return file.getvalue()


REFUSED = {
    "faq.csv:2: this table has no answer column": lambda: "Our FAQ\nquestion,category\nFree?,fees",
    "faq.csv:1: this table has no question column and no answer column": lambda: ROWS,
    "faq.csv: this table is empty": lambda: "\n",
    "faq.csv: this table has no rows": lambda: "Q,A\n,\n",
    "faq.csv:5: `Open.` has no answer": lambda: 'Q,A\nFree?,"Yes\nalways"\n\nOpen?,',
    "faq.csv:2: `Yes` has no question": lambda: "Q,A\n,Yes",
    "faq.csv:2: this row has more cells than the header": lambda: "Q,A\nFree?,Yes, always",
    "faq.csv:2: a cell starts with a double quote and does not end": lambda: 'Q,A\nFree?,"Yes\nOpen?,Daily',
    "faq.csv:2: this answer is over the limit of 4,000": lambda: "Q,A\nFree?," + "y" * 200_000,
    "faq.csv: this is not text": lambda: workbook({"s": CELLS}),
    "faq.csv: this file is over the limit of 20 MB": lambda: b"x" * (MAX_FILE_MB * 2**20 + 1),
    "faq.xlsx: this cannot be read as an Excel workbook": lambda: CLEAN,
    "faq.xlsx: this file unpacks to over the limit of 100 MB": zip_of_zeros,
    r"faq.xlsx\[b\]:1: this table has no answer column": lambda: workbook({"a": [["Q", "A"], *CELLS], "b": [["Q"]]}),
    "faq.xlsx:2: `Total.` has no answer": lambda: workbook({"s": [["Q", "A"], ["Total?", "#N/A"]]}),
    "faq.xlsx: its sheets span over the limit": lambda: workbook({"s": CELLS}, lambda b: b["s"].cell(10**6, 99, "x")),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_table_that_cannot_be_trusted_is_refused_with_the_cause(faq, message):
    with pytest.raises(Mistakes, match=message):
        faq(REFUSED[message](), "faq.csv" if "csv" in message else "faq.xlsx")


def test_of_several_columns_the_first_name_wins_and_a_tie_is_refused(tmp_path):
    write_files(tmp_path, {"a.csv": "message,text\nm,t", "b.csv": "text,Text\n1,2"})
    columns = {"text": Column(["text", "message"])}
    assert [(row.line, row["text"]) for row in read_table(tmp_path / "a.csv", columns)] == [(2, "t")]
    with pytest.raises(Mistakes, match="several text columns"):
        read_table(tmp_path / "b.csv", columns)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1, max_size=6))
def test_short_utf_8_is_never_misread(tmp_path_factory, name):
    folder = write_files(tmp_path_factory.getbasetemp(), {"short.yaml": f"name: {name}\n"})
    assert read_text(folder / "short.yaml") == f"name: {name}\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name: 小二\n", "gbk"),
        ("Q,A\n退貨嗎,可以退貨\n", "gbk"),
        ("name: Café\n", "cp1252"),
        ("Q,A\nCan I return it?,You can’t return opened tea.\n", "cp1252"),
        ("Q,A\nFee?,£5 – €6\n", "cp1252"),
        ("# coding: latin-1\nname: 小二\n", "utf-8"),
        ('<meta charset="gb2312"><p>包邮</p>', "utf-8"),
        ("", "utf-8"),
    ],
)
def test_a_short_file_is_read_in_its_own_encoding(tmp_path, text, encoding):
    assert read_text(write_files(tmp_path, {"file": text.encode(encoding)}) / "file") == text


def test_cells_that_no_column_takes_are_kept_by_their_headers(tmp_path):
    (tmp_path / "t.csv").write_text("Price (USD),Colour,\n5,blue,\n", encoding="utf-8")
    (row,) = read_table(tmp_path / "t.csv", {"price": Column(["price"])})
    assert (row["price"], row.headers, row.others) == ("5", {"price": ["Price (USD)"]}, {"Colour": "blue"})
