"""Writes the benchmark's tables into docs/performance.md, each between its two comments."""

import re

_CONVERSATIONS = {
    "task": "Task, by the API",
    "knowledge": "Document question",
    "webhook": "Task, by webhook and outbox",
}
_VISITS = {
    "passing visitor": "A passing visitor, who never opens the widget",
    "the same, again": "The same, within a day",
    "four messages": "Four messages in two minutes, with the script, a token and history",
    "ten idle minutes": "Ten more minutes with the page in view and nothing said",
}


def _table(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def _figure(value):
    return f"{value:,.0f}" if value == int(value) or value >= 100 else f"{value:.2f}"


def _verdict(measured, most):
    return ["", ""] if most is None else [f"{most:g}", "Met" if measured <= most else "**Missed**"]


def targets(results):
    rows = [[what, _figure(measured), *_verdict(measured, most)] for what, measured, most in results]
    return _table(["Measure", "Measured", "At most", "Result"], rows)


def dollars(totals, tripled):
    each = [totals[name] for name in _CONVERSATIONS]
    parts = [part for part in each[0] if any(total[part] for total in each)]
    rows = [[part[0].upper() + part[1:], *(f"{total[part]:.2f}" for total in each)] for part in parts]
    rows.append(["With every wait tripled", *(f"{tripled[name]:.2f}" for name in _CONVERSATIONS)])
    return _table(["", *_CONVERSATIONS.values()], rows)


def idle_month(parts):
    return _table([name.capitalize() for name in parts], [[f"{each:.2f}" for each in parts.values()]])


def visits(web):
    rows = [[title, str(web[name]["requests"]), f"${web[name]['dollars']:.2f}"] for name, title in _VISITS.items()]
    return _table(["Visit", "Requests", "A million such visits"], rows)


def fill(page, tables):
    text = page.read_text(encoding="utf-8")
    for name, table in tables.items():
        text, found = re.subn(rf"(?s)(<!-- bench: {name} -->\n).*?(<!-- end -->)", rf"\1\n{table}\n\2", text)
        assert found == 1, f"{page} has no place for the table `{name}`"
    page.write_text(text, encoding="utf-8")
