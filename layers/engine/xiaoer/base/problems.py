"""Where the functions of a release 1 project import these from."""

from xiaoer.web.errors import CONTENT_TYPE, Problem

__all__ = ["CONTENT_TYPE", "Problem"]
