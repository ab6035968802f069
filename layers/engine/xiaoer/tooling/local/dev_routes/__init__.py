"""Routes under /_dev, which only the local stack serves. Each file here has a `router`."""
