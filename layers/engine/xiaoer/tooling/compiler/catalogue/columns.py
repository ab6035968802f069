"""What a product table's headers may say: plain ones in two languages, and Shopify's old and new."""

import re
from collections.abc import Iterator
from functools import lru_cache

from xiaoer.base.text import bare
from xiaoer.products.words import with_plain_figures
from xiaoer.tooling.compiler.private_headers import is_private
from xiaoer.tooling.compiler.tables import Column, Row


def _column(english: str, chinese: str = "", *, many: bool = False, required: bool = False) -> Column:
    return Column([*english.split(", "), *chinese.split()], required=required, many=many)


COLUMNS = {
    "name": _column(
        "name, title, product name, product title, item name, product",
        "商品名称 名称 商品名 产品名称 品名 商品标题 宝贝标题 标题 商品 商品名稱",
        many=True,
        required=True,
    ),
    "handle": _column("handle, url handle"),
    "id": _column("id, product id, item id, product code", "商品编号 商品id 编号 货号 商品编码 产品编号 商品編號"),
    "sku": _column("sku, variant sku", "sku编码 商家编码"),
    "category": _column(
        "category, categories, type, product type, product category",
        "分类 类别 类目 品类 商品分类 商品类目 分類",
        many=True,
    ),
    "description": _column(
        "description, short description, body, product description, details",
        "描述 商品描述 简介 介绍 详情 商品介绍 商品详情",
        many=True,
    ),
    "price": _column(
        "sale price, price, variant price, unit price, retail price, regular price",
        "价格 售价 单价 销售价 零售价 现价 商品价格 價格",
        many=True,
    ),
    "stock": _column(
        "stock, variant inventory qty, inventory quantity, inventory, quantity, qty, in stock, availability, "
        "qty in stock, quantity in stock, stock qty, stock quantity, stock level, on hand, qty on hand, units in stock",
        "库存 库存数量 库存量 数量 庫存",
    ),
    "image": _column("image, image src, product image url, image url, picture, photo", "图片 主图 图片链接", many=True),
    "url": _column("url, link, product url", "链接 商品链接 网址"),
    "tags": _column("tags, keywords", "标签 关键词", many=True),
    "currency": _column("currency", "币种 货币"),
    "status": _column("status, published, published on online store", "状态 商品状态 是否上架 上架状态", many=True),
}
HIDDEN = re.compile(
    "draft|archived|unlisted|unpublished|hidden|private|inactive|discontinued|false|no|0|-1|草稿|已?下架|未上架|停售|隐藏|否"
)
_COSTING = re.compile(r"\bcost\b|margin|supplier|wholesale|purchase price|成本|进价|进货|采购|供应商|毛利|批发价")
_METAFIELD = re.compile(r"(.+?) \(product\.metafields\.shopify\.")  # its standard ones; an app's may be private


def is_costing(header: str) -> bool:
    """What the shop paid, and to whom."""
    return bool(_COSTING.search(bare(header)))


@lru_cache(1024)
def is_for_customers(header: str) -> bool:
    return not (is_costing(header) or is_private(header))


def shopify_cell(row: Row, *headers: str) -> str | None:
    """None if the export has no such column."""
    return next((cell for header, cell in row.others.items() if header.lower() in headers), None)


def shopify_attributes(row: Row, first: Row) -> Iterator[tuple[str, str]]:
    """An export has dozens of columns that are not for customers, so only these are read. `first` names the options."""
    yield "Brand", shopify_cell(first, "vendor") or ""
    for header, cell in first.others.items():
        if named := _METAFIELD.match(header):
            yield named[1], cell
    grams = re.match(r"\d+", with_plain_figures(f"{shopify_cell(row, 'variant grams', 'weight value (grams)')} g"))
    if grams and int(grams[0]):
        yield "Weight", f"{int(grams[0])} g"
    for number in "123":
        name, value = shopify_cell(first, f"option{number} name"), shopify_cell(row, f"option{number} value")
        if name and value and value != "Default Title":
            yield name, value
