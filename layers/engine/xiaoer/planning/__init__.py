"""The planners, cheapest first, and slot extraction."""
