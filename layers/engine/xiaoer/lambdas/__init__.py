"""The entry points. Each translates an event, calls a service, and returns."""

import gc

gc.set_threshold(300_000)  # a cold start makes fewer objects than this and little garbage, so it collects none
