"""Each file here has a `router`, which the app includes."""
