from xiaoer.bootstrap import stages

__all__ = ["stages"]
