def as_text(cell: str) -> str:
    """A spreadsheet would run "=…" as a formula. An unseen space stops that, and our own reader drops it again."""
    return f"\u200b{cell}" if cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else cell
