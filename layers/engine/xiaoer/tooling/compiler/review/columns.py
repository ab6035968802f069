from xiaoer.tooling.compiler.catalogue.folder import Listing
from xiaoer.tooling.compiler.text_files import mention


def mention_attributes(listing: Listing) -> None:
    """Only a check says this. Most such columns are meant to be read, and every build would repeat it."""
    for path, headers in listing.unknown_columns.items():
        mention(
            path,
            f"note: customers can read these columns, as attributes: {', '.join(headers)}. Delete any that is private",
        )
