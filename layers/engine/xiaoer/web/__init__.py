"""Routes, authentication and pages."""

from importlib import import_module

from pydantic import BaseModel

# FastAPI defines forty models of OpenAPI as it loads. Deferred, they are built only if the document is asked for.
BaseModel.model_config["defer_build"] = True
try:
    import_module("fastapi")
finally:
    del BaseModel.model_config["defer_build"]
