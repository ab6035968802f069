"""The entry points. Each translates an event, calls a service, and returns."""
