"""The `api` function in a process of its own, for catalogue_published. It answers each line of JSON with one."""

import json
import sys
import time
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import SimpleNamespace

FEATURE = ("products", "shop_data", "published", "product_handler", "catalogue")  # words in its modules' names
_spent = {True: 0.0, False: 0.0}
_within, _since = [False], [0.0]


@contextmanager
def _charging(is_feature):
    """CPU time goes to the innermost of these."""

    def settle():
        now = time.process_time()
        _spent[_within[-1]] += now - _since[0]
        _since[0] = now

    settle()
    _within.append(is_feature)
    try:
        yield
    finally:
        settle()
        _within.pop()


def _charge_the_feature():
    """For its own modules, the libraries that they are the first to import, and all that ShopData does."""
    execute = SourceFileLoader.exec_module

    def charged(loader, module):
        words = module.__name__.split(".")
        with _charging(any(word in FEATURE for word in words) if words[0] == "xiaoer" else _within[-1]):
            execute(loader, module)
        if words[-1] == "shop_data":
            module.ShopData._open = _charging(True)(module.ShopData._open)

    SourceFileLoader.exec_module = charged


def main():
    _charge_the_feature()
    from app import handler

    from xiaoer import bootstrap

    context = SimpleNamespace(get_remaining_time_in_millis=lambda: 29_000, aws_request_id="1", function_name="api")
    index = None
    for kind, given in map(json.loads, sys.stdin):
        started = time.process_time()
        if kind == "event":
            result = handler(given, context)["body"]
        else:
            index = index or bootstrap.index()  # kept, though another version is published meanwhile
            result = index.search(given).passages[0].text
        now = time.process_time()
        peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
        told = {"result": result, "cpu": now - started, "in_all": now, "feature": _spent[True], "peak_mib": peak}
        print("answered", json.dumps(told), flush=True)


if __name__ == "__main__":
    main()
