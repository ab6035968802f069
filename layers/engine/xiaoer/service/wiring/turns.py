from xiaoer.bootstrap import turns

__all__ = ["turns"]
