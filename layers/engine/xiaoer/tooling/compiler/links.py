def address_after(text: str, target: str | None) -> str:
    """What to add to a link's text: "see here" is no answer without its address."""
    is_wanted = target and target.startswith("http") and text.strip() and target.rstrip("/") not in text
    return f" ({target})" if is_wanted else ""
