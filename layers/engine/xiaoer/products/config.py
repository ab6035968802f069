from pydantic import Field

from xiaoer.base.config import Config, Name


class CatalogueConfig(Config):
    currency: str = Field("", max_length=4)  # for prices whose cell and header name none
    url: str = Field("", pattern=r"^$|^https?://.*\{id\}")  # of a product's page, for rows that give none
    live: Name | None = None  # an action that gives prices and stock as they are now


class CatalogueSettings(Config):
    catalog: CatalogueConfig = CatalogueConfig()
