"""Each kind of document is cut where its author cut it."""

import textwrap

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.support.documents import SCAN, pdf, saved, write_files
from xiaoer.base.mistakes import Mistakes
from xiaoer.knowledge.sentences import sentences, size
from xiaoer.tooling.compiler.documents import folder

RETURNS = (
    "You can return an item within 7 days of delivery, for any reason, if it is unused and still in its box. "
    "We pay the postage when the fault is ours."
)
SHIPPING = (
    "订单满99元包邮，不满99元的订单收取运费8元。"
    "新疆、西藏等偏远地区不参加包邮活动，运费按照包裹的实际重量另行计算，请在下单前咨询客服。"
)
MEANT = [("Returns", RETURNS), ("运费说明", SHIPPING)]
WRAPPED = ["Returns", *textwrap.wrap(RETURNS, 72), "运费说明", *textwrap.wrap(SHIPPING, 36)]


@pytest.fixture
def read(tmp_path):
    return lambda files: folder.read_knowledge(write_files(tmp_path, files))


def titled(entries):
    return [(entry.title, entry.text) for entry in entries]


def word(write):
    document = docx.Document()
    write(document)
    return saved(document.save)


def styled(document):
    document.add_heading("Returns")
    document.add_paragraph(RETURNS)
    document.add_paragraph()
    document.add_paragraph().add_run("运费说明").bold = True
    document.add_paragraph(SHIPPING)


SAME = {
    "a.md": f"# Returns\n{RETURNS}\n\n## 运费说明\n\n{SHIPPING}",
    "wrapped.md": "\n".join(f"## {line}" if line in dict(MEANT) else line for line in WRAPPED),
    "typed.md": f"---\nlayout: page\n---\n**Returns**\n{RETURNS}\n<!-- a note -->\n\n##运费说明\n{SHIPPING}".encode(
        "gbk"
    ),
    "a.txt": f"Returns\n=======\n\n{RETURNS}\n\n【运费说明】\n\u3000\u3000{SHIPPING}".encode("utf-16"),
    "wrapped.TXT": "\r\n".join(WRAPPED),
    "a.html": f"""<title>Help</title><script>track()</script><nav><a href=/>Home</a></nav><h2>Returns</h2>
        <p>{RETURNS.replace("7 days", "<b>7</b>&nbsp;days")}<h2>运费说明</h2><div><span>{SHIPPING}</span></div>""",
    "a.docx": word(styled),
    "a.pdf": pdf(WRAPPED),
    "paged.pdf": pdf([*WRAPPED[:2], (50, "Tea Ltd"), "Page 1 of 2"], [*WRAPPED[2:], (50, "Tea Ltd"), "- 2 -"]),
}


@pytest.mark.parametrize("name", SAME)
def test_every_kind_of_document_gives_the_same_passages(read, name):
    entries = read({f"policies/{name}": SAME[name]})
    assert titled(entries) == MEANT
    assert {entry.source for entry in entries} == {f"policies/{name}"}


QUESTIONS = {
    "headings.md": "## Is it free?\nYes.\n\nAlways.\n## 包邮吗？\n包邮。",
    "marked.md": "**Q:** Is it free?\n**A:** Yes.\n\nAlways.\n\n问：包邮吗？\n答：包邮。",
    "marked.txt": "Q1: Is it free?\nA1: Yes.\nAlways.\n问：包邮吗？\n答：包邮。",
    "numbered.txt": "1. Is it free?\nYes.\nAlways.\n\n2、包邮吗？\n包邮。",
    "folded.html": "<details><summary>Is it free?</summary>Yes.<br>Always.</details><dl><dt>包邮吗？<dd>包邮。</dl>",
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_questions_in_a_document_are_read_as_an_faq(read, name):
    found = [(entry.questions, entry.text) for entry in read({name: QUESTIONS[name]})]
    assert found == [(("Is it free?",), "Yes.\nAlways."), (("包邮吗？",), "包邮。")]


def tabled(document):
    document.add_paragraph("Fees:")
    for row, cells in zip(document.add_table(2, 3).rows, [["To", "Fee", "Days"], ["Japan", "¥60", "7"]], strict=True):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text


@pytest.mark.parametrize(
    "files", [{"a.md": "Fees:\n\n| To | Fee | Days |\n|-|-|-|\n| Japan | ¥60 | 7 |"}, {"a.docx": word(tabled)}]
)
def test_a_row_of_a_table_carries_the_header(read, files):
    assert titled(read(files)) == [("", "Fees:\nTo: Japan; Fee: ¥60; Days: 7")]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_list_stays_with_the_line_that_leads_to_it(read, name):
    assert titled(read({name: "To return it:\n\n1. Pack it\n2. Post it\n\nWe reply soon."})) == [
        ("", "To return it:\n1. Pack it\n2. Post it"),
        ("", "We reply soon."),
    ]


def test_a_pdfs_headings_are_told_by_their_type_and_its_radicals_become_characters(read):
    lines = ["# Payment", "We take these", "Alipay", "Any other way is refused.", "# 国外", "可以寄往⻢来⻄亚和⽇本。"]
    entries = read({"a.pdf": pdf(lines)})
    assert {entry.title for entry in entries[:-1]} == {"Payment"}
    assert "\n".join(entry.text for entry in entries[:-1]).splitlines() == lines[1:4]
    assert titled(entries[-1:]) == [("国外", "可以寄往马来西亚和日本。")]


def test_a_link_keeps_its_address_and_struck_text_is_gone(read):
    [entry] = read({"a.md": "It costs ~~¥9~~ ¥8. See [the list](https://shop.example/fees)."})
    assert entry.text == "It costs ¥8. See the list (https://shop.example/fees)."


def test_tracked_changes_are_read_as_accepted(read):
    def revised(document):
        paragraph = document.add_paragraph("Return it within ")._p
        paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>7</w:delText></w:r></w:del>"))
        paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>30 days.</w:t></w:r></w:ins>"))

    assert titled(read({"a.docx": word(revised)})) == [("", "Return it within 30 days.")]


@pytest.mark.parametrize(
    "text",
    ["# Closed on 1 May\n\n# Open on 2 May", "Call us\nPhone: 0571 1234\nWeChat: teahouse", "满99包邮\n七天退货"],
)
@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_line_that_looks_like_a_heading_is_not_lost(read, name, text):
    found = " ".join(f"{' '.join(entry.headings)} {entry.text}" for entry in read({name: text}))
    assert all(line.strip("# ") in found for line in text.splitlines())


@pytest.mark.parametrize("text", [f"{RETURNS} " * 60, SHIPPING * 60, "茶" * 9000, "x" * 9000], ids=len)
def test_a_long_paragraph_is_cut_to_size_and_loses_nothing(read, text):
    entries = read({"a.txt": text})
    assert "".join(entry.text for entry in entries).replace(" ", "") == text.replace(" ", "")
    assert max(size(entry.text) for entry in entries) <= 2500
    assert max(size(unit) for entry in entries for unit in entry.units) <= 500


def test_sentences_end_where_a_reader_would_end_them():
    parts = ["Ask Mr. Li, e.g. by phone. ", "It costs 8.50! ", "他说：“包邮。”", "真的吗?", "是的\n", "1. Pack it"]
    assert sentences("".join(parts)) == parts


def test_every_file_that_cannot_be_read_is_named_at_once(read):
    causes = {
        "scan.pdf": (pdf(SCAN), "scanned"),
        "mostly.pdf": (pdf(WRAPPED, SCAN, SCAN), "scanned"),
        "locked.pdf": (pdf(WRAPPED, password="secret"), "password"),
        "garbled.pdf": (pdf(["\ue001\ue002\ue003"]), "fonts"),
        "cut.pdf": (pdf(WRAPPED)[:200], "cannot be read as a PDF"),
        "long.pdf": (pdf(*[[]] * 1001), "limit of 1,000 pages"),
        "renamed.docx": ("plain text", "cannot be read as a Word document"),
        "pictures.docx": (word(lambda document: None), "holds no text"),
        "app.html": ("<title>Help</title><script>render()</script>", "holds no text"),
        "old.xls": (b"\xd0\xcf", "Save it as .xlsx"),
        "data.json": ("{}", "cannot be searched"),
        "faq.csv": ("question\nFree?", "no answer column"),
    }
    with pytest.raises(Mistakes) as refused:
        read({"fine.md": RETURNS, **{name: content for name, (content, _) in causes.items()}})
    said = {mistake.file.rsplit("/", 1)[-1]: str(mistake) for mistake in refused.value.mistakes}
    assert said.keys() == causes.keys()
    assert [name for name, (_, cause) in causes.items() if cause not in said[name]] == []


def test_pictures_are_mentioned_and_what_programs_leave_behind_is_not(read, capsys):
    left_behind = dict.fromkeys(["~$faq.xlsx", ".DS_Store", "Thumbs.db", "intents.yaml"], b"\0")
    assert titled(read({"a.pdf": pdf(SCAN, WRAPPED), "logo.png": b"", **left_behind})) == MEANT
    [cover, logo] = capsys.readouterr().err.splitlines()
    assert "a.pdf: these pages are scans or pictures, and are left out: 1" in cover
    assert "logo.png: left out" in logo


def test_too_many_passages_are_refused_at_the_file_that_passes_the_limit(read):
    rows = "Q,A\n" + "why,because\n" * (folder.MAX_PASSAGES // 2 + 1)
    with pytest.raises(Mistakes, match=r"b\.csv: .* over the limit of 50,000 passages"):
        read({"a.csv": rows, "b.csv": rows})


def test_a_link_in_word_keeps_its_address_unless_it_is_a_heading(read):
    document = docx.Document()
    relation = document.part.relate_to("https://a.example/form", RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    link = f'<w:hyperlink {nsdecls("w", "r")} r:id="{relation}"><w:r><w:t>the form</w:t></w:r></w:hyperlink>'
    for paragraph in (document.add_heading("About "), document.add_paragraph("Fill in ")):
        paragraph._p.append(parse_xml(link))
    paragraph.add_run(" first.")
    assert titled(read({"a.docx": saved(document.save)})) == [
        ("About the form", "Fill in the form (https://a.example/form) first.")
    ]
