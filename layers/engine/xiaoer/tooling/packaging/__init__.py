"""What `sam build` runs. It uses only the standard library, so any Python 3.11 or newer with pip will do."""
