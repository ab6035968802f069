"""Where the functions of a release 1 project import this from."""

from xiaoer.lambdas.batches import process_batch

__all__ = ["process_batch"]
