from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from xiaoer.desk.hours import Hours

LONDON = ZoneInfo("Europe/London")


@pytest.mark.parametrize(
    ("written", "now", "opens"),
    [
        (None, "2026-03-28 03:00", "2026-03-28 03:00"),
        ({"mon-fri": "09:00-18:00"}, "2026-03-27 17:59", "2026-03-27 17:59"),
        ({"mon-fri": "09:00-18:00"}, "2026-03-27 18:00", "2026-03-30 09:00"),  # over a change of the clocks
        ({"Sat, Sunday": "9：00 - 12：00，13:00–15:00"}, "2026-03-28 12:30", "2026-03-28 13:00"),
        ({"fri-mon": ["22:00-06:00"]}, "2026-03-31 05:00", "2026-03-31 05:00"),
        ({"fri": "00:00-24:00"}, "2026-03-28 00:00", "2026-04-03 00:00"),
    ],
)
def test_when_staff_are_next_there(written, now, opens):
    now, opens = (datetime.fromisoformat(text).replace(tzinfo=LONDON).timestamp() for text in (now, opens))
    assert Hours(written, LONDON.key).next_open(now) == opens


@pytest.mark.parametrize("written", [{"weekdays": "09:00-18:00"}, {"mon": "9-5"}, {"mon": "09:00-25:00"}, {"mon": []}])
def test_hours_that_cannot_be_read_say_how_to_write_them(written):
    with pytest.raises(ValueError, match="such as"):
        Hours(written)
