#!/bin/sh
# The Lambda Web Adapter starts this in place of the Python runtime, so the layers are not yet on the path.
export PYTHONPATH="/opt/python${PYTHONPATH:+:$PYTHONPATH}"
# Metrics are printed, and without -u they would sit in a buffer while the function is frozen.
exec python3 -u -m uvicorn app:app --host 127.0.0.1 --port "${PORT:-8080}" --no-access-log --log-level warning
