from xiaoer.bootstrap import delivery

__all__ = ["delivery"]
