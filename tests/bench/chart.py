"""Draws bar charts side by side, as one SVG file."""

_PANEL, _LABEL, _BAR, _ROW = 440, 130, 230, 24


def svg(panels):
    """`panels` is {title: {label: value}}. xiaoer's bars are coloured."""
    height = 50 + _ROW * max(map(len, panels.values()))
    parts = []
    for index, (title, bars) in enumerate(panels.items()):
        left, top = 12 + index % 2 * _PANEL, 22 + index // 2 * height
        parts.append(f'<text x="{left}" y="{top}" font-weight="bold">{title}</text>')
        for row, (label, value) in enumerate(bars.items(), 1):
            x, y, width = left + _LABEL, top + row * _ROW, max(value / max(bars.values()) * _BAR, 1)
            colour, shown = (
                "#c2410c" if label.startswith("xiaoer") else "#94a3b8",
                f"{value:,.0f}" if value > 20 else f"{value:.2f}",
            )
            parts.append(f'<text x="{left}" y="{y}">{label}</text>')
            parts.append(f'<rect x="{x}" y="{y - 13}" width="{width:.0f}" height="17" fill="{colour}"/>')
            parts.append(f'<text x="{x + width + 6:.0f}" y="{y}">{shown}</text>')
    size = f'width="{2 * _PANEL}" height="{height * ((len(panels) + 1) // 2)}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([start, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
