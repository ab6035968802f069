from xiaoer.bootstrap import sweep

__all__ = ["sweep"]
