"""Product tables, as shops export and type them."""

from decimal import Decimal

import pytest

from tests.support.documents import workbook, write_files
from xiaoer.base.mistakes import Mistakes
from xiaoer.knowledge.entries import Entry
from xiaoer.products.config import CatalogueConfig
from xiaoer.tooling.compiler.catalogue import cells
from xiaoer.tooling.compiler.catalogue.folder import read_catalogue
from xiaoer.tooling.compiler.review.everything import review

OLD = (
    "Handle,Title,Body (HTML),Vendor,Type,Published,Option1 Name,Option1 Value,Variant SKU,Variant Grams,"
    "Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,"
    "Variant Price,Image Src,Cost per item,Status"
)
NEW = (
    "URL handle,Title,Description,Vendor,Type,Published on online store,Option1 name,Option1 value,SKU,"
    "Weight value (grams),"
    "Inventory tracker,Inventory quantity,Continue selling when out of stock,Price,"
    "Product image URL,Cost per item,Status"
)
BODY = "<p>Taped <b>seams</b> &amp; a hood.</p><ul><li>Packs small</li></ul>"
EXPORT = f"""
shell,Storm Shell,{BODY},Hill,Jackets,TRUE,Size,M,SH-M,320.0,shopify,4,deny,120.00,https://cdn.example/1.jpg,41.00,active
shell,,,,,,,L,SH-L,340.0,shopify,-1,deny,125.00,,41.00,
shell,,,,,,,,,,,,,,https://cdn.example/2.jpg,,
mug,Mug,,Hill,Cups,TRUE,Title,Default Title,,0,,0,deny,9.50,,2.00,active
next,Next Year's Shell,,Hill,Jackets,TRUE,Size,M,,0,shopify,1,deny,not yet,,,draft
next,,,,,,,L,,0,shopify,1,deny,1.00,,,
staff,Staff Shirt,,Hill,Shirts,FALSE,Title,Default Title,,0,shopify,1,deny,1.00,,,active
"""
PLAIN = [["id", "name", "price", "stock", "colour"], ["T1", "Tent", "199", "5", "green"], ["T1", "", "", "0", "red"]]


def read(tmp_path, content, name="p.csv", **config):
    return read_catalogue(write_files(tmp_path, {f"catalog/{name}": content}), CatalogueConfig(**config))


def lines(rows, separator=","):
    return "\n".join(separator.join(row) for row in rows)


@pytest.mark.parametrize("headers", [OLD, NEW, NEW.upper()])
def test_a_shopify_export_gives_what_is_on_sale(tmp_path, headers):
    shell, mug = read(tmp_path, headers + EXPORT, url="https://hill.example/products/{id}", currency="$").products
    assert (shell.id, shell.names, shell.categories, shell.currency) == ("shell", ["Storm Shell"], ["Jackets"], "$")
    assert (shell.image, shell.url) == ("https://cdn.example/1.jpg", "https://hill.example/products/shell")
    assert shell.description("en") == ["Taped seams & a hood.", "Packs small"]
    assert [(each.sku, str(each.price), each.stock, each.available, each.attributes) for each in shell.variants] == [
        ("SH-M", "120.00", 4, True, {"Brand": "Hill", "Weight": "320 g", "Size": "M"}),
        ("SH-L", "125.00", 0, False, {"Brand": "Hill", "Weight": "340 g", "Size": "L"}),
    ]
    assert [(each.stock, each.available, each.attributes) for each in mug.variants] == [(None, True, {"Brand": "Hill"})]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", lines(PLAIN)),
        ("p.csv", "Products\n\n" + lines(PLAIN, ";")),
        ("p.csv", lines([["商品编号", "商品名称", "价格", "库存", "colour"], *PLAIN[1:]]).encode("gbk")),
        ("p.xlsx", workbook({"Sheet": [PLAIN[0], ["T1", "Tent", 199, 5, "green"], ["T1", None, None, 0, "red"]]})),
    ],
    ids=["plain", "titled", "gbk", "xlsx"],
)
def test_rows_that_share_an_id_are_variants(tmp_path, name, content):
    (tent,) = read(tmp_path, content, name).products
    assert [(each.price, each.stock, each.attributes) for each in tent.variants] == [
        (199, 5, {"colour": "green"}),
        (199, 0, {"colour": "red"}),
    ]


def test_what_is_not_for_customers_is_left_out(tmp_path, capsys):
    table = "商品名称,价格（元）,重量（kg）,进价,内部备注,状态,图片\n"
    table += "帐篷,199,1.9,80,别推这款,在售,javascript:x\n旧帐篷,99,2,50,,下架,\n"
    (tent,) = read(tmp_path, table).products
    assert (tent.id, tent.currency, tent.image, tent.variants[0].attributes) == (
        "帐篷",
        "¥",
        "",
        {"重量（kg）": "1.9 kg"},
    )
    assert "进价" in capsys.readouterr().err


@pytest.mark.parametrize(
    "weight", ["1320 g", "1,320 g", "1 320 g", "1.320 g", "1,320.0克", "1,32 kg", "1,320 KG", "1.320 kg"]
)
def test_a_weight_is_shown_as_it_was_typed_and_compared_by_its_value(tmp_path, weight):
    (variant,) = read(tmp_path, f"name;weight\nTent;{weight}").products[0].variants
    assert (variant.attributes, variant.measure("weight")) == ({"weight": weight}, 1320)


@pytest.mark.parametrize("grams", ["1,320", "1.320", "1 320", "1320,0", "1,320.00"])
def test_an_export_that_a_spreadsheet_has_saved_keeps_its_grams(tmp_path, grams):
    shell, _ = read(tmp_path, OLD + EXPORT.replace("320.0", f'"{grams}"')).products
    assert shell.variants[0].attributes["Weight"] == "1320 g"


def test_markup_in_a_name_is_not_shown(tmp_path):
    (pan,) = read(tmp_path, "id,name,size\nP,<b>Pot &amp; Pan</b>&nbsp;,S\nP,Pot & Pan,L").products
    assert (pan.names, len(pan.variants)) == (["Pot & Pan"], 2)


def test_a_row_is_not_taken_for_the_header_that_lacks_a_name(tmp_path):
    with pytest.raises(Mistakes, match="no name column"):
        read(tmp_path, OLD.replace("Title", "Titel") + EXPORT)


def test_a_formula_that_failed_is_named(tmp_path, capsys):
    (tent,) = read(tmp_path, workbook({"Sheet": [["name", "price"], ["Tent", "#DIV/0!"]]}), "p.xlsx").products
    assert tent.variants[0].price is None
    assert "hold an error: B2" in capsys.readouterr().err


def test_every_bad_row_is_named_with_its_line(tmp_path):
    table = "id,name,price,stock\nA,Tent,ask us,1\nB,,5,1\nC,Mug,5,some\n,Pan,5,1\n"
    table += "A,Kettle,5,1\nD,Peg,1,50,2\nE,Hat,1.234,1\nF,Cap,5,1"
    with pytest.raises(Mistakes) as refused:
        read(tmp_path, table)
    causes = ["not a price", "no name", "count of stock", "no id", "`Tent` on line 2", "more cells", "two ways"]
    found = refused.value.mistakes
    assert [(each.line, cause in each.problem) for each, cause in zip(found, causes, strict=True)] == [
        (line, True) for line in range(2, 9)
    ]


@pytest.mark.parametrize(
    ("cell", "amount", "currency"),
    [("19.90", "19.90", ""), ("19,90 €", "19.90", "€"), ("$1,299.00", "1299.00", "$"), ("1.299,00", "1299.00", ""),
     ("1,299", "1299", ""), ("１９９元", "199", "¥"), ("1 299,5", "1299.5", ""), ("usd 5", "5", "USD"), ("0", "0", "")],
)  # fmt: skip
def test_a_price_as_people_write_it(cell, amount, currency):
    assert cells.price(cell) == (Decimal(amount), currency)


@pytest.mark.parametrize("cell", ["-5", "10-20", "free", "1.2.3", ".", "1e9"])
def test_what_is_no_price_is_refused(cell):
    with pytest.raises(cells.BadCell):
        cells.price(cell)


def test_an_faq_row_that_names_a_product_is_that_products_alone(tmp_path, capsys):
    listing = read(tmp_path, OLD + EXPORT)
    rows = [Entry("faq.csv", f"About {key}.", questions=("Why?",), product=key) for key in ("SH-L", "next", "gone", "")]
    assert listing.take_own(rows, tmp_path) == rows[-1:]
    assert [[each.text for each in product.passages if each.questions] for product in listing.products] == [
        ["About SH-L."],
        [],
    ]
    remarks = capsys.readouterr().err
    assert "`gone`" in remarks
    assert "`next`" not in remarks


WOOCOMMERCE = r"""ID,Type,SKU,Name,Published,Visibility in catalog,Short description,Date sale price ends,Tax status,In stock?,Stock,Weight (kg),Sale price,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible
1,variable,HD,Hoodie,1,visible,Warm.\nSoft.,,taxable,1,,0.5,,,"Clothing > Hoodies, Sale",,Size,"S, L",1
2,simple,,Cap,1,visible,,2020-01-01,taxable,1,,,5,16,Hats,,Bin,A4,0
3,variation,HD-S,Hoodie - S,1,visible,,,taxable,1,3,,40,45,,HD,Size,S,
4,variation,HD-L,Hoodie - L,1,visible,,,taxable,0,,,,45,,id:1,Size,L,
5,variable,NX,Next Hoodie,-1,visible,,,taxable,1,,,,,Hoodies,,Size,S,1
6,variation,,Next Hoodie - S,1,visible,,,taxable,1,,,,50,,NX,Size,S,
7,simple,,Staff Cap,1,hidden,,,taxable,1,,,,1,Hats,,,,
"""  # noqa: E501


def test_a_woocommerce_export_gives_what_is_on_sale(tmp_path):
    hoodie, cap = read(tmp_path, WOOCOMMERCE).products
    assert (hoodie.id, hoodie.names, hoodie.categories) == ("1", ["Hoodie"], ["Sale", "Clothing > Hoodies"])
    assert hoodie.description("en") == ["Warm.", "Soft."]
    assert [(each.sku, each.price, each.available, each.attributes) for each in hoodie.variants] == [
        ("HD-S", 40, True, {"Weight (kg)": "0.5 kg", "Size": "S"}),
        ("HD-L", 45, False, {"Weight (kg)": "0.5 kg", "Size": "L"}),
    ]
    assert [(each.price, each.available, each.attributes) for each in cap.variants] == [(16, True, {})]


def test_a_variation_without_a_price_is_not_offered(tmp_path):
    hoodie, _ = read(tmp_path, WOOCOMMERCE.replace(",,45,,id:1", ",,,,id:1")).products
    assert [each.sku for each in hoodie.variants] == ["HD-S"]


def test_a_product_with_no_priced_variation_is_not_offered(tmp_path):
    assert [
        each.names for each in read(tmp_path, WOOCOMMERCE.replace("40,45", ",").replace(",45,", ",,")).products
    ] == [["Cap"]]


@pytest.mark.parametrize("between", [", ", ",", " , ", "; ", ";", ",\n", "，", "|"])
def test_the_first_of_several_pictures_is_taken_whole(tmp_path, between):
    table = f'name,Images\nCap,"https://a/w_1,h_2/1.jpg{between}https://a/2.jpg"'
    assert read(tmp_path, table).products[0].image == "https://a/w_1,h_2/1.jpg"


def test_a_variation_without_its_product_is_named(tmp_path):
    with pytest.raises(Mistakes, match=r"p\.csv:5: this variation's parent"):
        read(tmp_path, WOOCOMMERCE.replace("id:1", "id:9"))


def test_check_says_which_unknown_columns_customers_can_read(tmp_path, capsys):
    table = "name,colour,Shelf,cost,Unused\nTent,green,A4,90,"
    assert review(write_files(tmp_path, {"bot.yaml": "name: Hill", "catalog/p.csv": table})) == (set(), set())
    assert "customers can read these columns, as attributes: Shelf." in capsys.readouterr().err
